// Package classifiers holds one package a classifier, and the tests that all of
// them must pass.
package classifiers

package plugins

// classifiers holds the classifiers.
var classifiers = family{}

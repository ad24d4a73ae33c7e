//go:build !amd64

package simd

func prefetchLines(*byte, int) {}

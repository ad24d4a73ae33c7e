//go:build !amd64

package simd

// adamAVX2 is never called, since useVector is false.
func adamAVX2(_, _, _, _ []float32, _, _, _, _, _ float32) {}

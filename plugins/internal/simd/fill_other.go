//go:build !amd64

package simd

// fillTilesAVX2 is never called, since useVector is false.
func fillTilesAVX2(_, _ *float32, _, _ int, _, _, _ float64) {}

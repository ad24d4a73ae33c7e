//go:build !amd64

package simd

// These are never called, since useVector is false.

func layerStripAVX2(_, _, _, _, _ *float32, _, _, _, _, _ int)       {}
func layerStripAVX512(_, _, _, _, _ *float32, _, _, _, _, _ int)     {}
func layerTwoStripsAVX512(_, _, _, _, _ *float32, _, _, _, _, _ int) {}
func squashRowsAVX2(_, _, _, _ *float32, _, _ int)                   {}
func gateAVX2(_, _ *float32, _ int)                                  {}

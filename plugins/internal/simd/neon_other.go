//go:build !arm64

package simd

// These are never called, since useNEON is false.

func layerStripNEON(_, _, _, _, _ *float32, _, _, _, _, _ int)      {}
func squashRowsNEON(_, _, _, _ *float32, _, _ int)                  {}
func multiplyTileNEON(*float64, int, *float64, *float64, int, bool) {}
func dotNEON(_, _ *float32, _ int) float32                          { return 0 }
func attractRowsNEON(_, _ *float32, _ int, _ float32)               {}

func sparseProductNEON(*float64, int, *float64, int, int, *int, int, *int32, *float64, float64, float64, bool) {
}

func repelRowsNEON(*[SkipGramBatch][]float32, *float32, int, *int32, int, *batchValues) {}

package simd

// These are the NEON forms of the routines that the defaults spend their time in.

//go:noescape
func layerStripNEON(c, a, b, bias, floor *float32, tiles, depth, width, rowStride, depthStride int)

//go:noescape
func squashRowsNEON(x, inner, outer, shift *float32, rows, vectors int)

//go:noescape
func multiplyTileNEON(c *float64, stride int, a, b *float64, depth int, add bool)

//go:noescape
func sparseProductNEON(dst *float64, dstStride int, x *float64, xStride, width int, start *int, rows int, index *int32, value *float64, scale, keep float64, keeps bool)

//go:noescape
func dotNEON(x, y *float32, width int) float32

//go:noescape
func attractRowsNEON(x, y *float32, width int, step float32)

//go:noescape
func repelRowsNEON(x *[SkipGramBatch][]float32, out *float32, width int, negatives *int32, count int, steps *batchValues)

//go:build !amd64

package simd

// These are never called, since useVector is false.

func multiplyTileAVX2(*float64, int, *float64, *float64, int, bool)          {}
func combineRowsAVX2(*float64, int, *float64, int, *int32, *float64, int)    {}
func fourDotsAVX2(*[4]float64, *[4][]float64, *[4][]float64)                 {}
func dotAndAddAVX2(*float64, *float64, *float64, int, float64, *[16]float64) {}

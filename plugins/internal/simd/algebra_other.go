//go:build !amd64

package simd

// These are never called, since useVector is false.

func multiplyTileAVX2(*float64, int, *float64, *float64, int, bool)                      {}
func multiplyTileAVX512(*float64, int, *float64, *float64, int, bool)                    {}
func fourDotsAVX2(*[4]float64, *[4][]float64, *[4][]float64)                             {}
func dotsAndAddAVX2(*[4][8]float64, *[4][]float64, *float64, *float64, int, *[4]float64) {}

func sparseProductAVX2(*float64, int, *float64, int, int, *int, int, *int32, *float64, float64, float64, bool) {
}

func sparseProductAVX512(*float64, int, *float64, int, int, *int, int, *int32, *float64, float64, float64, bool) {
}

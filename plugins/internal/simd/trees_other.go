//go:build !amd64

package simd

// These are never called, because useVector is false.

func binValuesAVX2(*int8, *float32, int, int, *[16]float32, *[256]float32) {}
func fillHistogramsAVX2(*[16][264]int64, *[16]uint8, *int32, *int64, int)  {}
func splitGainsAVX2(*[256]float32, *[264]int64, float32, int32) float32    { return 0 }
func routeTileAVX2(*[256]uint8, *[256]int8, *byte, int)                    {}
func addLeavesAVX2(*[256]float32, *[256]uint8, *[4][16]uint8, int)         {}
func subtractHistogramsAVX2(_, _ *[16][264]int64)                          {}

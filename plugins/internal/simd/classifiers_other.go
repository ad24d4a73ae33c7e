//go:build !amd64

package simd

// These are never called, because useVector is false.

func binValuesAVX2(*int8, *float32, int, int, *[16]float32, *[256]float32)                      {}
func fillHistogramsAVX2(*[16][264]int64, *[16]uint8, *int32, *int64, int)                       {}
func subtractHistogramsAVX2(*[16][264]int64, *[16][264]int64)                                   {}
func splitGainsAVX2(*[256]float32, *[264]int64, float32, int32) float32                         { return 0 }
func routeBlockAVX2(*[256]uint8, *int8, int, *byte, int)                                        {}
func addLeavesAVX2(*[256]float32, *[256]uint8, *[4][16]uint8, int)                              {}
func gatherKeysAVX2(*[8]int32, *int32, *byte, int, *[8]int32)                                   {}
func sortEightsAVX2(*[8]int32, int)                                                             {}
func cleanTwosAVX2(*[8]int32, int)                                                              {}
func cleanFoursAVX2(*[8]int32, int)                                                             {}
func cleanEightsAVX2(*[8]int32, int)                                                            {}
func flipBlocksAVX2(*[8]int32, int, int)                                                        {}
func cleanBlocksAVX2(*[8]int32, int, int)                                                       {}
func scoreSplitsAVX2(*byte, *[8]int32, *[8]float32, int, int32, int32, int32, float32, float32) {}
func descendAVX2(*int32, *uint64, int, *byte, *int32)                                           {}
func addPolynomialsAVX2(_, _ *[64]float32, _, _ int, _, _ *float32, _, _ int, _ float32)        {}
func addGaussiansAVX2(_, _ *[64]float32, _, _ int, _, _ *float32, _ int)                        {}
func markNearerAVX2(_ *uint64, _, _, _ *[64]float32, _ int, _ *float32, _ int)                  {}
func addPolynomialsAVX512(_, _ *[64]float32, _, _ int, _, _ *float32, _, _ int, _ float32)      {}
func addGaussiansAVX512(_, _ *[64]float32, _, _ int, _, _ *float32, _ int)                      {}
func markNearerAVX512(_ *uint64, _, _, _ *[64]float32, _ int, _ *float32, _ int)                {}
func moveGradientAVX2(*byte, *float64, *float32, *float32, *float32, *float32, int, float64, float64) {
}
func bestPartnerAVX2(*byte, *[8]int32, *float32, *float32, *float32, *float32, int, float32, float32, float32) {
}
func rowDotsAVX2(*[4]float64, *float32, *float32, *float32, *float32, int, *float64) {}
func addRowsAVX2(*float64, *float32, *float32, *float32, *float32, int, *float64)    {}
func sigmoidsAVX2(*float32, *float32, int)                                           {}

//go:build !amd64

package simd

func attractAVX2(_, _ *float32, _ int, _, _ *batchPairs, _ *batchValues) { panic("no AVX2") }

func repelAVX2(_, _ *float32, _ int, _ *batchPairs, _ *batchValues, _ *int32, _ int, _ *batchValues) {
	panic("no AVX2")
}

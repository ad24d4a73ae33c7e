package trees

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

func TestFewValuesEachGetABin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float32(), 1, simd.Bins).Draw(t, "values")
		values = append(values, math.Nextafter32(values[0], 0), values[0])[1:]
		slices.Sort(values)
		cuts := borders(values)
		if values = slices.Compact(values); len(cuts) != len(values)-1 {
			t.Fatalf("%d cuts for %d values", len(cuts), len(values))
		}
		for i, cut := range cuts {
			if cut < values[i] || cut >= values[i+1] {
				t.Errorf("%v does not part %v from %v", cut, values[i], values[i+1])
			}
		}
	})
}

func TestAFrequentValueLeavesTheBinsToTheOthers(t *testing.T) {
	for _, frequent := range []float32{-1, 2550.5, 1e6} {
		values := slices.Repeat([]float32{frequent}, 50_000)
		for i := range 5100 {
			values = append(values, float32(i))
		}
		slices.Sort(values)
		cuts, sizes := borders(values), make([]int, simd.Bins)
		for i := range 5100 {
			bin, _ := slices.BinarySearch(cuts, float32(i))
			sizes[bin]++
		}
		if slices.Max(sizes) > 25 {
			t.Errorf("with many of %v, a bin holds %d other values", frequent, slices.Max(sizes))
		}
	}
}

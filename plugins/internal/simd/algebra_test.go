package simd

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// wholeFloats draws small whole numbers, whose sums of products are exact with
// and without fused rounding.
func wholeFloats(t *rapid.T, n int) []float64 {
	whole := rapid.Map(rapid.IntRange(-99, 99), func(i int) float64 { return float64(i) })
	return rapid.SliceOfN(whole, n, n).Draw(t, "values")
}

func TestMultiplyTileEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		depth, tiles := rapid.IntRange(1, 9).Draw(t, "depth"), rapid.IntRange(1, 3).Draw(t, "tiles")
		stride := tiles*TileColumns + rapid.IntRange(0, 4).Draw(t, "margin")
		a, b, got := wholeFloats(t, depth*TileRows), wholeFloats(t, tiles*depth*TileColumns), wholeFloats(t, TileRows*stride)
		want, add := slices.Clone(got), rapid.Bool().Draw(t, "add")
		MultiplyTile(got, stride, a, b, add)
		for tile := range tiles {
			multiplyTilePortable(want[tile*TileColumns:], stride, a, b[tile*depth*TileColumns:], add)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSparseProductEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const dstStride, xStride = 70, 73
		m := SparseRows{Start: []int{0}}
		for range rapid.IntRange(1, 4).Draw(t, "rows") {
			row := rapid.SliceOfDistinct(rapid.Int32Range(0, 3), rapid.ID).Draw(t, "row")
			m.Index = append(m.Index, slices.Sorted(slices.Values(row))...)
			m.Start = append(m.Start, len(m.Index))
		}
		m.Start, m.Value = m.Start[rapid.IntRange(0, 1).Draw(t, "first"):], wholeFloats(t, len(m.Index))
		width, factors := rapid.IntRange(0, dstStride).Draw(t, "width"), wholeFloats(t, 2)
		x, got := wholeFloats(t, 4*xStride), wholeFloats(t, 4*dstStride)
		want := slices.Clone(got)
		m.Multiply(got, dstStride, x, xStride, width, factors[0], factors[1])
		m.multiplyPortable(want, dstStride, x, xStride, width, factors[0], factors[1])
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestFourDotsEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 9).Draw(t, "n")
		var a, b [4][]float64
		for i := range a {
			a[i], b[i] = wholeFloats(t, n), wholeFloats(t, n)
		}
		var got, want [4]float64
		FourDots(&got, &a, &b)
		fourDotsPortable(&want, &a, &b)
		if got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestDotsAndAddEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 30).Draw(t, "n")
		rows := [4][]float64{wholeFloats(t, n), wholeFloats(t, n), wholeFloats(t, n), wholeFloats(t, n)}
		x, got, scales := wholeFloats(t, n), wholeFloats(t, n), [4]float64(wholeFloats(t, 4))
		want := slices.Clone(got)
		for i, dot := range DotsAndAdd(&rows, x, got, &scales) {
			if dot != DotAndAdd(rows[i], x, want, scales[i]) {
				t.Fatalf("dot product %d differs", i)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

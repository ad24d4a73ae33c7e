package simd

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Small whole numbers make every sum exact, however it is rounded.
func smallWholes(t *rapid.T, label string, count int) []float32 {
	return rapid.SliceOfN(rapid.Map(rapid.IntRange(-8, 8), func(i int) float32 { return float32(i) }), count, count).Draw(t, label)
}

func TestLayerEqualsItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, width := LayerRows*rapid.IntRange(1, 3).Draw(t, "tiles"), LayerColumns*rapid.IntRange(1, 3).Draw(t, "strips")
		depth := rapid.IntRange(1, 5).Draw(t, "depth")
		a := Strided{smallWholes(t, "a", rows*depth), depth, 1}
		if rapid.Bool().Draw(t, "transposed") {
			a.RowStride, a.ColumnStride = 1, rows
		}
		b, bias, floor := smallWholes(t, "b", depth*width), smallWholes(t, "bias", width), smallWholes(t, "floor", width)
		want, got := make([]float32, rows*width), make([]float32, rows*width)
		for at := range want {
			i, j := at/width, at%width
			for k := range depth {
				want[at] += a.Data[i*a.RowStride+k*a.ColumnStride] * b[k*width+j]
			}
			want[at] = max(floor[j], want[at]+bias[j])
		}
		for _, layer := range []func([]float32, Strided, []float32, []float32, []float32){Layer, layerPortable} {
			clear(got)
			if layer(got, a, b, bias, floor); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestSquashRowsIsALogarithm(t *testing.T) {
	all := func(x float32) []float32 { return slices.Repeat([]float32{x}, SquashWidth) }
	for _, squash := range []func(x, inner, outer, shift []float32){SquashRows, squashRowsPortable} {
		x := slices.Repeat([]float32{0, 0.5, -0.5, 1, 1.5, -3.5, 511.5, float32(math.Inf(-1))}, 2)
		squash(x, all(2), all(1.0/(1<<23)), all(100))
		if want := slices.Repeat([]float32{100, 101, 99, 101.5, 102, 97, 110, -28}, 2); !slices.Equal(x, want) {
			t.Errorf("got %v, want %v", x, want)
		}
	}
}

func TestGateEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got, outputs := smallWholes(t, "slopes", 24), smallWholes(t, "outputs", 24)
		want := slices.Clone(got)
		Gate(got, outputs)
		if gatePortable(want, outputs); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSquashRowsEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := SquashWidth * rapid.IntRange(1, 3).Draw(t, "vectors")
		got, shift := smallWholes(t, "x", 3*width), smallWholes(t, "shift", width)
		// Powers of two keep the products exact.
		powers := rapid.SliceOfN(rapid.SampledFrom([]float32{0.25, 1, 8}), width, width)
		inner, outer, want := powers.Draw(t, "inner"), powers.Draw(t, "outer"), slices.Clone(got)
		SquashRows(got, inner, outer, shift)
		if squashRowsPortable(want, inner, outer, shift); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

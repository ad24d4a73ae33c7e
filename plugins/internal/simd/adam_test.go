package simd

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAdamEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 20).Draw(t, "n")
		got := rapid.SliceOfN(rapid.Float32Range(0.1, 2), 3*n, 3*n).Draw(t, "state")
		gradient, want := rapid.SliceOfN(rapid.Float32Range(-2, 2), n, n).Draw(t, "gradient"), slices.Clone(got)
		Adam(got[:n], got[n:], got[2*n:], gradient, 0.9, 0.8, 0.1, 0.01)
		adamPortable(want[:n], want[n:], want[2*n:], gradient, 0.9, 0.8, 0.1, 0.01)
		if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

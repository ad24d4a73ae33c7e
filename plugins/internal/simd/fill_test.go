package simd

import (
	"testing"

	"pgregory.net/rapid"
)

func TestFillScalesEachValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count, dim := rapid.IntRange(0, StripRows).Draw(t, "rows"), rapid.IntRange(1, 9).Draw(t, "dim")
		rows, strip := rapid.SliceOfN(rapid.Float32Range(-9, 9), count*dim, count*dim).Draw(t, "values"), make(Strip, dim)
		strip.Fill(rows, dim, 0.3, 1.1)
		for i, value := range rows {
			if got, want := strip[i%dim][i/dim], Scaled(value, 0.3, 1.1); got != want {
				t.Fatalf("value %d is %v, want %v", i, got, want)
			}
		}
	})
}

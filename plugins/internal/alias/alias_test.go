package alias

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

func TestPickFollowsTheWeights(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := append(rapid.SliceOfN(rapid.Float64Range(0, 50), 0, 9).Draw(t, "weights"), 0, 1)
		// Evenly spaced bits stand in for random ones, so the shares are nearly exact.
		const draws = 1 << 14
		table, shares := New(weights), make([]float64, len(weights))
		for i := range uint64(draws) {
			shares[table.Pick(i<<50)] += 1.0 / draws
		}
		for i, weight := range weights {
			if want := weight / floats.Sum(weights); math.Abs(shares[i]-want) > 1e-3 || weight == 0 && shares[i] > 0 {
				t.Fatalf("outcome %d has the share %g, want %g", i, shares[i], want)
			}
		}
	})
}

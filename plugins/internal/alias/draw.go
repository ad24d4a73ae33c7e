package alias

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Draw draws count positions in proportion to the weights, and returns the sum of
// those. If it is zero, nothing is drawn.
func Draw(weights []float64, count int, rng *rand.Rand) (drawn []int32, total float64) {
	if total = floats.Sum(weights); total == 0 {
		return nil, 0
	}
	for table := New(weights); len(drawn) < count; {
		if x := table.Pick(rng.Uint64()); weights[x] > 0 {
			drawn = append(drawn, x)
		}
	}
	return drawn, total
}

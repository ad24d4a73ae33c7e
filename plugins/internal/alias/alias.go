// Package alias draws from a discrete distribution in constant time, by Walker's
// alias method as Vose builds it (IEEE Trans. Softw. Eng. 17, 1991).
package alias

import (
	"math"
	"math/bits"
	"slices"
)

// A Table has one cell for each outcome.
type Table []Cell

// A Cell gives its own outcome with the chance keep/2³², and otherwise another.
type Cell struct {
	keep  uint32
	other int32
}

// New returns the table of the weights, of which at least one is positive.
func New(weights []float64) Table {
	table := make(Table, len(weights))
	table.fill(weights)
	return table
}

func (t Table) fill(weights []float64) {
	largest, total := slices.Max(weights), 0.0
	for _, weight := range weights {
		total += weight / largest
	}
	// An outcome is light if it fills less than its cell, and heavy otherwise.
	load, light, heavy := make([]float64, len(t)), make([]int32, 0, len(t)), make([]int32, 0, len(t))
	for i := range int32(len(t)) {
		t[i] = Cell{math.MaxUint32, i}
		if load[i] = weights[i] / largest * float64(len(t)) / total; load[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		taker, giver := light[len(light)-1], heavy[len(heavy)-1]
		light = light[:len(light)-1]
		t[taker] = Cell{uint32(max(load[taker], 0) * math.MaxUint32), giver}
		if load[giver] -= 1 - load[taker]; load[giver] < 1 {
			light, heavy = append(light, giver), heavy[:len(heavy)-1]
		}
	}
}

// Pick turns 64 random bits into an outcome.
func (t Table) Pick(random uint64) int32 {
	i, rest := bits.Mul64(random, uint64(len(t)))
	cell, outcome := t[i], int32(i)
	if uint32(rest>>32) >= cell.keep {
		outcome = cell.other
	}
	return outcome
}

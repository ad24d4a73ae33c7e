package paths

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// A Reach holds a positive value for each protein that was reached, and 0 for
// all others. It is emptied in the time that it took to fill.
type Reach struct {
	Value    []float64
	Proteins []int32 // those reached, in no useful order
}

// NewReach returns an empty reach over n proteins.
func NewReach(n int) *Reach {
	return &Reach{Value: make([]float64, n), Proteins: make([]int32, 0, n+1)}
}

// Clear empties the reach.
func (r *Reach) Clear() {
	const placesPerLine = 8 // of the cache
	if placesPerLine*len(r.Proteins) > len(r.Value) {
		clear(r.Value)
	} else {
		for _, p := range r.Proteins {
			r.Value[p] = 0
		}
	}
	r.Proteins = r.Proteins[:0]
}

// Add adds a positive amount to each of the proteins.
func (r *Reach) Add(proteins []int32, amount float64) {
	value, reached, count := r.Value, r.Proteins[:cap(r.Proteins)], len(r.Proteins)
	for _, p := range proteins {
		// Always writing, and only sometimes moving on, spares a branch that cannot be foreseen.
		reached[count] = p
		count += isZero(value[p])
		value[p] += amount
	}
	r.Proteins = reached[:count]
}

// TwoSteps replaces the reach by the sum of weight[u] over the paths x-u-v, for
// each v from first on. Nil weights count the paths, and a weight of 0 closes them.
func (r *Reach) TwoSteps(network *interfaces.Sparse, x, first int32, weight []float64) {
	r.Spread(network, network.Neighbors(x), weight, first)
}

// Spread is [Reach.TwoSteps] after the first step, which has led to the given proteins.
func (r *Reach) Spread(network *interfaces.Sparse, from []int32, weight []float64, first int32) {
	r.Clear()
	everywhere := r.fills(Volume(network, from))
	for _, u := range from {
		amount := 1.0
		if weight != nil {
			amount = weight[u]
		}
		switch ends := From(network.Neighbors(u), first); {
		case amount == 0:
		case everywhere:
			addToEach(r.Value, ends, amount)
		default:
			r.Add(ends, amount)
		}
	}
	if everywhere {
		r.list()
	}
}

// Step replaces the reach by another times a matrix with positive values.
func (r *Reach) Step(from *Reach, m *interfaces.Sparse) {
	r.Clear()
	for _, p := range from.Proteins {
		r.AddRow(m, p, from.Value[p])
	}
}

// fills reports whether so many arcs lead to so much of the reach that it
// is cheaper to list the proteins afterwards than on the way.
func (r *Reach) fills(arcs int) bool { return arcs > len(r.Value) }

func (r *Reach) list() {
	reached, count := r.Proteins[:cap(r.Proteins)], 0
	for p, value := range r.Value {
		reached[count] = int32(p)
		count += 1 - isZero(value)
	}
	r.Proteins = reached[:count]
}

func addToEach(values []float64, places []int32, amount float64) {
	for _, p := range places {
		values[p] += amount
	}
}

// Sum adds up the values of the listed proteins.
func (r *Reach) Sum(proteins []int32) (sum float64) {
	for _, p := range proteins {
		sum += r.Value[p]
	}
	return sum
}

// Jaccard returns the similarity of two neighbour sets that share this many proteins.
func Jaccard(network *interfaces.Sparse, a, b int32, shared float64) float64 {
	return shared / (float64(network.Degree(a)+network.Degree(b)) - shared)
}

// AddRow adds row v of a matrix with positive values, times a positive amount.
func (r *Reach) AddRow(m *interfaces.Sparse, v int32, amount float64) {
	value, reached, count := r.Value, r.Proteins[:cap(r.Proteins)], len(r.Proteins)
	proteins := m.Neighbors(v)
	weights := m.Weights(v)[:len(proteins)]
	for i, p := range proteins {
		reached[count] = p
		count += isZero(value[p])
		value[p] += amount * weights[i]
	}
	r.Proteins = reached[:count]
}

// isZero is 1 for +0 and otherwise 0, and compiles without a branch.
func isZero(x float64) int {
	if math.Float64bits(x) == 0 {
		return 1
	}
	return 0
}

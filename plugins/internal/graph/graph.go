// Package graph holds the network algorithms that complex predictors share.
// Networks are symmetric, have no diagonal, and have positive weights.
package graph

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// proteinsPerTask keeps the cost of scheduling small beside that of the work.
const proteinsPerTask = 32

// WithWeights returns the network's edges with other weights, which go with
// g.Value and are symmetric. Edges whose weight is not positive are left out.
func WithWeights(g *interfaces.Sparse, weights []float64) *interfaces.Sparse {
	kept := &interfaces.Sparse{Start: make([]int, len(g.Start))}
	for a := range g.Size() {
		for at := g.Start[a]; at < g.Start[a+1]; at++ {
			if weights[at] > 0 {
				kept.Index, kept.Value = append(kept.Index, g.Index[at]), append(kept.Value, weights[at])
			}
		}
		kept.Start[a+1] = len(kept.Index)
	}
	return kept
}

// ones is the weights of every unweighted network. A learner's kernels would otherwise hold a dozen copies.
var ones struct {
	sync.Mutex
	values []float64
}

// Unweighted returns the network with every weight 1. The weights are shared, and must not be changed.
func Unweighted(g *interfaces.Sparse) *interfaces.Sparse {
	if g.EdgeCount() > 0 && g.Value[0] == 1 && !g.Weighted() {
		return g
	}
	ones.Lock()
	defer ones.Unlock()
	arcs := len(g.Index)
	if len(ones.values) < arcs {
		ones.values = slices.Repeat([]float64{1}, arcs)
	}
	return &interfaces.Sparse{Start: g.Start, Index: g.Index, Value: ones.values[:arcs:arcs]}
}

// Rescaled returns the network with its weights divided by the largest and kept
// above 1e-100, so that their sums, products and inverses are finite in any unit.
func Rescaled(g *interfaces.Sparse) *interfaces.Sparse {
	if g.EdgeCount() == 0 {
		return g
	}
	weights, largest := make([]float64, len(g.Value)), slices.Max(g.Value)
	for at, weight := range g.Value {
		weights[at] = max(weight/largest, 1e-100)
	}
	return &interfaces.Sparse{Start: g.Start, Index: g.Index, Value: weights}
}

// Partnered returns the proteins that have at least one partner, in order.
func Partnered(g *interfaces.Sparse) (proteins []int32) {
	for v := range int32(g.Size()) {
		if g.Degree(v) > 0 {
			proteins = append(proteins, v)
		}
	}
	return proteins
}

// AtLeast is x ≥ bar, allowing for rounding. Symmetric networks are full of exact
// ties, which the order of a sum should not decide.
func AtLeast(x, bar float64) bool { return x >= bar-1e-12*math.Abs(bar) }

// Strengths returns each protein's weighted degree.
func Strengths(g *interfaces.Sparse) []float64 {
	strengths := make([]float64, g.Size())
	for a := range strengths {
		for _, w := range g.Weights(int32(a)) {
			strengths[a] += w
		}
	}
	return strengths
}

// StrongestFirst returns the proteins in falling order of weighted degree.
func StrongestFirst(g *interfaces.Sparse) []int32 {
	strengths, proteins := Strengths(g), sets.All(g.Size())
	slices.SortStableFunc(proteins, func(a, b int32) int { return cmp.Compare(strengths[b], strengths[a]) })
	return proteins
}

// TotalWeight returns the sum of the edges' weights.
func TotalWeight(g *interfaces.Sparse) float64 {
	total := 0.0
	for _, w := range g.Value {
		total += w
	}
	return total / 2
}

// Density returns the weight per pair of a set of the given size, or 0 if the
// set has no pair.
func Density(weight float64, size int) float64 {
	if size < 2 {
		return 0
	}
	return 2 * weight / float64(size*(size-1))
}

// CoreNumbers returns, for each protein, the largest k for which it is in the
// k-core: the largest subgraph in which all degrees are at least k. It also
// returns the order in which peeling off the least degree removes the proteins.
//
// Batagelj and Zaveršnik, An O(m) algorithm for cores decomposition of networks, 2003.
func CoreNumbers(g *interfaces.Sparse) (core, order []int32) {
	n := g.Size()
	core, order = make([]int32, n), make([]int32, n)
	place, binStart := make([]int32, n), make([]int32, n+1)
	for v := range int32(n) {
		core[v] = int32(g.Degree(v))
		binStart[core[v]]++
	}
	for degree := range n {
		binStart[degree+1] += binStart[degree]
	}
	for v := int32(n) - 1; v >= 0; v-- {
		binStart[core[v]]--
		place[v] = binStart[core[v]]
		order[place[v]] = v
	}
	for i := range order {
		v := order[i]
		for _, u := range g.Neighbors(v) {
			if core[u] > core[v] {
				// Move u to the front of its bin, and the bin's start past it.
				front := order[binStart[core[u]]]
				order[place[u]], order[place[front]] = front, u
				place[u], place[front] = place[front], place[u]
				binStart[core[u]]++
				core[u]--
			}
		}
	}
	return core, order
}

// KCore returns the proteins whose core number is at least k.
func KCore(coreNumbers []int32, k int32) []int32 {
	var members []int32
	for v, number := range coreNumbers {
		if number >= k {
			members = append(members, int32(v))
		}
	}
	return members
}

// Groups turns the numbering of [interfaces.Sparse.Components] into sets.
func Groups(component []int32, count int) [][]int32 {
	groups := make([][]int32, count)
	for v, c := range component {
		groups[c] = append(groups[c], int32(v))
	}
	return groups
}

// outranks orders proteins by degree, and then by position.
func outranks(g *interfaces.Sparse, a, b int32) bool {
	return g.Degree(a) > g.Degree(b) || g.Degree(a) == g.Degree(b) && a > b
}

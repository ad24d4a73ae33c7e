package cocomplex

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// A protein keeps its strongest ties only, which bounds the work on hubs and
// dense networks.
const fewTies, mostTies = 24, 96

// ties are a graph whose weights say how likely two proteins share a complex.
type ties struct {
	*interfaces.Sparse
	strengths, squares []float64 // each protein's summed weights, and squared weights
	best               []float64 // its greatest weight
	partner            []int32   // the protein at that weight; itself if it has no tie
}

// newTies takes a weight for each edge of the pool, in their order.
func newTies(pool *interfaces.Sparse, weights []float64) *ties {
	g := strongest(pool, graph.BothWays(pool, weights))
	t := &ties{g, graph.Strengths(g), squaredWeights(g), make([]float64, g.Size()), make([]int32, g.Size())}
	for v := range int32(g.Size()) {
		if t.partner[v] = v; g.Degree(v) > 0 {
			at := floats.MaxIdx(g.Weights(v))
			t.best[v], t.partner[v] = g.Weights(v)[at], g.Neighbors(v)[at]
		}
	}
	return t
}

// strongest returns g with other weights, which it overwrites. It keeps the edges
// that are among the [fewTies] heaviest of one end and the [mostTies] of the other.
func strongest(g *interfaces.Sparse, weights []float64) *interfaces.Sparse {
	rank := make([]int32, len(weights))
	var order []int
	for v := range g.Size() {
		order = order[:0]
		for at := g.Start[v]; at < g.Start[v+1]; at++ {
			order = append(order, at)
		}
		if len(order) > fewTies {
			slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
		}
		for r, at := range order {
			rank[at] = int32(r)
		}
	}
	mirror := slices.Clone(g.Start)
	for at, u := range g.Index {
		if here, there := rank[at], rank[mirror[u]]; min(here, there) >= fewTies || max(here, there) >= mostTies {
			weights[at] = 0
		}
		mirror[u]++
	}
	return graph.WithWeights(g, weights)
}

func squaredWeights(g *interfaces.Sparse) []float64 {
	squares := make([]float64, g.Size())
	for v := range int32(g.Size()) {
		squares[v] = floats.Dot(g.Weights(v), g.Weights(v))
	}
	return squares
}

package graph

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
)

// An edge stays in a [Backbone] if it is among the nearEdges heaviest of one end and
// the farEdges heaviest of the other. Few complexes have more members than the first.
const nearEdges, farEdges = 24, 96

// A Summary is a weighted network with what is often asked of each protein.
type Summary struct {
	*interfaces.Sparse
	Strength, Squares []float64 // the sums of its weights, and of their squares
	Best              []float64 // its greatest weight
	Partner           []int32   // the protein at that weight; itself if it has no edge
}

// Summarize returns the summary of a network.
func Summarize(g *interfaces.Sparse) *Summary {
	n := g.Size()
	s := &Summary{g, Strengths(g), make([]float64, n), make([]float64, n), make([]int32, n)}
	for v := range int32(n) {
		if s.Partner[v] = v; g.Degree(v) > 0 {
			weights := g.Weights(v)
			at := floats.MaxIdx(weights)
			s.Squares[v], s.Best[v], s.Partner[v] = floats.Dot(weights, weights), weights[at], g.Neighbors(v)[at]
		}
	}
	return s
}

// Backbone returns each protein's heaviest edges under other weights, which go with
// g.Value and are overwritten. It bounds the work on hubs and dense networks.
func Backbone(g *interfaces.Sparse, weights []float64) *Summary {
	rank := make([]int32, len(weights))
	var order []int
	for v := range g.Size() {
		order = order[:0]
		for at := g.Start[v]; at < g.Start[v+1]; at++ {
			order = append(order, at)
		}
		if len(order) > nearEdges {
			slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
		}
		for r, at := range order {
			rank[at] = int32(r)
		}
	}
	mirror := slices.Clone(g.Start)
	for at, u := range g.Index {
		if here, there := rank[at], rank[mirror[u]]; min(here, there) >= nearEdges || max(here, there) >= farEdges {
			weights[at] = 0
		}
		mirror[u]++
	}
	return Summarize(WithWeights(g, weights))
}

// Pairs returns the pairs of [interfaces.Sparse.Edges].
func Pairs(g *interfaces.Sparse) []interfaces.Pair {
	pairs := make([]interfaces.Pair, 0, g.EdgeCount())
	for e := range g.Edges() {
		pairs = append(pairs, e.Pair)
	}
	return pairs
}

// Cosine is that of two vectors with the given product and squared lengths, or 0 if one is zero.
func Cosine(product, squaresA, squaresB float64) float64 {
	return Ratio(product, math.Sqrt(squaresA*squaresB))
}

// Ratio is a/b, or 0 unless b is positive.
func Ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

// Union returns the edges of any of the networks, each with its greatest weight.
func Union(networks ...*interfaces.Sparse) *interfaces.Sparse {
	var edges []interfaces.Edge
	for _, g := range networks {
		edges = slices.AppendSeq(edges, g.Edges())
	}
	return interfaces.NewSparse(networks[0].Size(), edges)
}

package graph

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// EdgeScores runs the kernel on data, and returns its entries on the edges of g
// in the order of [interfaces.Sparse.Edges].
func EdgeScores(
	ctx context.Context, env interfaces.Env, data *interfaces.Dataset, kernel interfaces.Kernel, g *interfaces.Sparse,
) ([]float64, error) {
	matrix, err := kernel.Similarity(ctx, data)
	if err != nil {
		return nil, err
	}
	defer matrix.Close()
	const pairsPerCall = 1 << 13
	pairs := Pairs(g)
	scores := make([]float64, len(pairs))
	err = env.ParallelRanges(ctx, len(pairs), pairsPerCall, func(_, start, end int) error {
		env.Progress("weighting edges", start, len(pairs))
		return matrix.Entries(ctx, pairs[start:end], scores[start:end])
	})
	return scores, err
}

// BothWays turns values in the order of [interfaces.Sparse.Edges] into weights
// that go with g.Value.
func BothWays(g *interfaces.Sparse, byEdge []float64) []float64 {
	weights, next := make([]float64, len(g.Index)), slices.Clone(g.Start)
	for e := range g.Edges() {
		weights[next[e.A]], weights[next[e.B]], byEdge = byEdge[0], byEdge[0], byEdge[1:]
		next[e.A]++
		next[e.B]++
	}
	return weights
}

// FromColumn returns the network of the pairs that have a value, which is its weight.
func FromColumn(n int, pairs []interfaces.Pair, values []float32) *interfaces.Sparse {
	var edges []interfaces.Edge
	for row, value := range values {
		if !math.IsNaN(float64(value)) {
			edges = append(edges, interfaces.Edge{Pair: pairs[row], Weight: float64(value)})
		}
	}
	return interfaces.NewSparse(n, edges)
}

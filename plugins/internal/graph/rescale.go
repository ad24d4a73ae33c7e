package graph

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Rescaled returns g with its weights divided by the largest and kept above
// 1e-100, so that their sums, products and inverses are finite in any unit.
// The network must have an edge.
func Rescaled(g *interfaces.Sparse) *interfaces.Sparse {
	rescaled, heaviest := *g, slices.Max(g.Value)
	rescaled.Value = make([]float64, len(g.Value))
	for k, weight := range g.Value {
		rescaled.Value[k] = max(weight/heaviest, 1e-100)
	}
	return &rescaled
}

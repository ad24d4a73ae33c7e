// Package jaccard scores a pair by |N(x) ∩ N(y)| / |N(x) ∪ N(y)|, the overlap
// of its neighbour sets (Jaccard 1912).
package jaccard

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "jaccard".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:     "jaccard",
	Summary:  "Share of two proteins' partners that they have in common",
	Details:  "J(x, y) = |N(x) ∩ N(y)| / |N(x) ∪ N(y)|, and 0 without a common partner. Weights are ignored.",
	Citation: "Jaccard, New Phytologist 11:37, 1912",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	score := paths.Shared{Weight: func(float64) float64 { return 1 }, Finish: paths.Jaccard}
	return score.Matrix(k.Env, data.Network), nil
}

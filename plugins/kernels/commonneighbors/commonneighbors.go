// Package commonneighbors scores a pair by |N(x) ∩ N(y)| (Liben-Nowell and
// Kleinberg 2007).
package commonneighbors

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "common-neighbors".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:     "common-neighbors",
	Summary:  "Number of partners that two proteins have in common",
	Details:  "|N(x) ∩ N(y)|. Weights are ignored.",
	Citation: "Liben-Nowell and Kleinberg, The link-prediction problem for social networks, JASIST 58:1019, 2007",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	score := paths.Shared{Weight: func(float64) float64 { return 1 }}
	return score.Matrix(k.Env, data.Network), nil
}

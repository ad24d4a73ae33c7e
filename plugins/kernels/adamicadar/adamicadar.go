// Package adamicadar scores a pair by Σ 1/ln k over its common neighbours
// (Adamic and Adar 2003).
package adamicadar

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "adamic-adar".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:     "adamic-adar",
	Summary:  "Common partners, each counting 1 over the logarithm of its degree",
	Details:  "Σ 1/ln k over the common partners, where k is a partner's degree. Weights are ignored.",
	Citation: "Adamic and Adar, Friends and neighbors on the Web, Social Networks 25:211, 2003",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	// A neighbour of degree 1 occurs only on the diagonal, which must be finite too.
	score := paths.Shared{Weight: func(degree float64) float64 { return 1 / math.Log(max(degree, 2)) }}
	return score.Matrix(k.Env, data.Network), nil
}

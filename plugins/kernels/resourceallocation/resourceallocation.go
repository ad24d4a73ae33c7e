// Package resourceallocation scores a pair by Σ 1/k over its common
// neighbours (Zhou, Lü and Zhang 2009).
package resourceallocation

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "resource-allocation".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:     "resource-allocation",
	Summary:  "Common partners, each counting 1 over its degree",
	Details:  "Σ 1/k over the common partners, where k is a partner's degree. Weights are ignored.",
	Citation: "Zhou, Lü and Zhang, Predicting missing links via local information, European Physical Journal B 71:623, 2009",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	score := paths.Shared{Weight: func(degree float64) float64 { return 1 / degree }}
	return score.Matrix(k.Env, data.Network), nil
}

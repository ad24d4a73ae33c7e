// Package katz scores a pair by all the walks between its proteins, where a walk
// of length l counts βˡ (Katz 1953):
//
//	K = Σ βˡAˡ = (I − βA)⁻¹ − I
package katz

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/chebyshev"
)

// Plugin is the kernel "katz".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "katz",
	Summary: "Walks of every length, the longer ones counting less",
	Details: "(I − βA)⁻¹ − I, with β a share of 1/ρ(A), the value at which the sum over walks diverges. " +
		"Rows come from a Chebyshev series that is right to about 1e-10, so no n by n matrix is held. Weights are ignored.",
	Citation: "Katz, A new status index derived from sociometric analysis, Psychometrika 18:39, 1953",
})

// Kernel holds the parameters.
type Kernel struct {
	interfaces.Env
	Beta float64 `param:"beta" default:"0.5" range:"[0.001,0.99]" help:"the decay of a step, as a share of 1/ρ(A)"`
}

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	a, err := chebyshev.NewAdjacency(ctx, k.Env, data.Network)
	if err != nil {
		return nil, err
	}
	beta := k.Beta / a.Radius
	series := a.Matrix(func(lambda float64) float64 { return beta * lambda / (1 - beta*lambda) }, 1e-11)
	return matrix{series, k.Env, beta}, nil
}

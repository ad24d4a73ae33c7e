// Package rl is the regularised Laplacian kernel, P = (I + αL)⁻¹ with L = D − K,
// as Huang, Liao and Wu (2018) use it in their Eq. 3.
package rl

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "rl".
var Plugin = interfaces.Define[RL](interfaces.Description{
	Name:    "rl",
	Summary: "The regularised Laplacian of another kernel",
	Details: "With K for the other kernel and D for the diagonal matrix of its row sums, the scores are (I + αL)⁻¹, " +
		"where L = D − K and α is the share alpha of 1/ρ(L). They spread K's evidence along paths of any length. " +
		"If K is sparse plus low-rank, rows are solved when asked for, in memory linear in K's size. " +
		"Any other K is inverted whole, which takes 8n² bytes and n³ operations, or a third fewer for the best pairs.",
	Citation: "Huang, Liao and Wu (2018). Completing sparse and disconnected protein-protein network by deep learning. BMC Bioinformatics. Eq. 3.",
})

// RL smooths a kernel over its own graph.
type RL struct {
	interfaces.Env
	Of    interfaces.Kernel `param:"of" default:"adjacency" help:"the kernel to smooth"`
	Alpha float64           `param:"alpha" default:"0.5" range:"(0,1)" help:"α, as a share of 1/ρ(L)"`
}

// Similarity implements [interfaces.Kernel].
func (r *RL) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	if len(data.Proteins) == 0 {
		return linalg.FromSparse(data.Network), ctx.Err()
	}
	kernel, err := r.Of.Similarity(ctx, data)
	if err != nil {
		return nil, err
	}
	defer kernel.Close()
	factors, err := interfaces.FactorsOf(ctx, kernel)
	if err != nil {
		return nil, err
	}
	if factors != nil {
		if inverse, err := r.invertFactored(ctx, kernel.Size(), *factors); !errors.Is(err, errUseDense) {
			return inverse, err
		}
	}
	return r.invertDense(ctx, kernel)
}

// laplacian returns the diagonal of D, and α, for the kernel that mul multiplies by.
// Plain says that the kernel has a diagonal of zeros and no negative value.
func (r *RL) laplacian(n int, plain bool, mul func(dst, x []float64) error) (degrees []float64, alpha float64, err error) {
	degrees = make([]float64, n)
	if err := mul(degrees, slices.Repeat([]float64{1}, n)); err != nil {
		return nil, 0, err
	}
	if size := floats.Norm(degrees, 1); size != 0 && !(size > 1e-290 && size < 1e290) {
		return nil, 0, interfaces.Invalidf("the kernel's values add up to %g, beyond what can be computed with; rescale them, or the network's weights", size)
	}
	apply := func(dst, x []float64) error {
		err := mul(dst, x)
		for i := range dst {
			dst[i] = degrees[i]*x[i] - dst[i]
		}
		return err
	}
	var radius float64
	if plain {
		radius, err = linalg.SemidefiniteRadius(degrees, apply)
	} else {
		radius, err = linalg.SpectralRadius(n, apply)
	}
	if radius > 0 {
		alpha = r.Alpha / radius
	}
	return degrees, alpha, err
}

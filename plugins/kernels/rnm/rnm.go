// Package rnm is the noise-model method that led the assessment of Wang et al.
// (Nature Communications 14:1582, 2023). With A = Q diag(λ) Qᵀ, it is the mean
// rank of three scores:
//
//   - L3;
//   - F·A·F plus its transpose, where F = S(S + N)⁻¹ filters the signal
//     S = Q diag|λ| Qᵀ from the noise N = diag(3·max(k, 1)^⅓);
//   - Q diag(λ³/(λ² + R²)) Qᵀ, with R = 0.8·max|λ|.
package rnm

import (
	"context"
	"math"
	"runtime"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/chebyshev"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
)

// mostProteins take about half an hour on two cores.
const mostProteins = 30_000

// Plugin is the kernel "rnm".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "rnm",
	Summary: "Mean rank of L3 and two spectral filters; cubic in the number of proteins",
	Details: "With A = Q diag(λ) Qᵀ, the three scores are L3; F·A·F plus its transpose, where F = S(S + N)⁻¹, " +
		"S = Q diag|λ| Qᵀ and N = diag(3·max(k, 1)^⅓); and Q diag(λ³/(λ² + R²)) Qᵀ with R = 0.8·max|λ|. " +
		"Chebyshev series and Newton's method replace the eigendecomposition. Ranks are among all pairs and scaled to [0, 1]. " +
		"It needs 28·n² bytes even for one pair, and refuses more than 30,000 proteins. Weights are ignored.",
	Citation: "Wang et al., Assessment of community efforts to advance network-based prediction of protein–protein interactions, " +
		"Nature Communications 14:1582, 2023",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	const remedy = "stack, l3 and mps take networks of any size"
	n := data.Network.Size()
	if n > mostProteins {
		return nil, interfaces.Invalidf("its time is cubic, and %d proteins are more than the %d that it takes; %s", n, mostProteins, remedy)
	}
	if err := k.CheckMemory(28*float64(n)*float64(n), "filtering the whole adjacency matrix", remedy); err != nil {
		return nil, err
	}
	a, err := chebyshev.NewAdjacency(ctx, k.Env, data.Network)
	if err != nil {
		return nil, err
	}
	diagonalNoise, err := k.filterDiagonalNoise(ctx, a)
	if err != nil {
		return nil, err
	}
	runtime.GC() // so that the ranks take over the filter's memory
	threeSteps, err := l3.Kernel{}.Similarity(ctx, data)
	if err != nil {
		return nil, err
	}
	r := 0.8 * a.Radius
	spectralNoise := a.Matrix(func(lambda float64) float64 { return lambda * lambda * lambda / (lambda*lambda + r*r) }, 1e-9)
	return meanRank(ctx, k.Env, diagonalNoise, threeSteps, spectralNoise)
}

// filterDiagonalNoise returns F·A·F plus its transpose.
func (k Kernel) filterDiagonalNoise(ctx context.Context, a chebyshev.Adjacency) (interfaces.Matrix, error) {
	k.Progress("filtering", 0, 3)
	f, err := signal(ctx, k.Env, a)
	if err != nil {
		return nil, err
	}
	runtime.GC() // so that the next matrices take over the memory of those that found S
	k.Progress("filtering", 1, 3)

	// F = S(S + N)⁻¹ = I − N(S + N)⁻¹, in the place of S.
	noise := paths.ByDegree(a.Sparse, func(degree float64) float64 { return 3 * math.Cbrt(max(degree, 1)) })
	for i, amount := range noise {
		f.RawRowView(i)[i] += amount
	}
	if err := linalg.Invert(ctx, k.Env, f, "inverting"); err != nil {
		return nil, err
	}
	for i, amount := range noise {
		floats.Scale(-amount, f.RawRowView(i))
		f.RawRowView(i)[i]++
	}
	k.Progress("filtering", 2, 3)

	af := mat.NewDense(a.Size(), a.Size(), nil)
	if err := linalg.MulSparse(ctx, k.Env, af, a.Sparse, f); err != nil {
		return nil, err
	}
	faf, err := linalg.Product(ctx, k.Env, f, af)
	if err != nil {
		return nil, err
	}
	k.Progress("filtering", 3, 3)
	return interfaces.PairScores(a.Size(), func(x, y int32) float64 { return faf.At(int(x), int(y)) + faf.At(int(y), int(x)) }), nil
}

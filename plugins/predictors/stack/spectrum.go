package stack

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// spectrumOf returns roughly the leading eigenpairs, Q and λ, of a network whose
// edges are divided by the given power of their ends' strengths. It takes eight
// steps of subspace iteration (Halko, Martinsson and Tropp 2011).
// Converging further costs more and predicts no better.
func spectrumOf(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, power float64, rank int) (linalg.Eigen, error) {
	const mostValues = 4 << 20 // huge networks get a lower rank
	n := network.Size()
	rank = max(1, min(rank, n/2, mostValues/n))
	discount := graph.Strengths(network)
	for x, strength := range discount {
		discount[x] = math.Pow(strength+3, -power)
	}
	scaled := linalg.MapSparse(network, func(a, b int32, weight float64) float64 { return weight * (discount[a] * discount[b]) })

	basis, image, rng := mat.NewDense(n, rank, nil), mat.NewDense(n, rank, nil), env.Rand(spectrumStream)
	for i, values := 0, basis.RawMatrix().Data; i < len(values); i++ {
		values[i] = rng.Float64() - 0.5
	}
	for range 2 {
		for range 4 {
			if err := linalg.MulSparse(ctx, env, image, scaled, basis); err != nil {
				return linalg.Eigen{}, err
			}
			basis, image = image, basis
		}
		if err := linalg.Orthonormalize(ctx, env, basis); err != nil {
			return linalg.Eigen{}, err
		}
	}
	if err := linalg.MulSparse(ctx, env, image, scaled, basis); err != nil {
		return linalg.Eigen{}, err
	}
	projected, err := linalg.Inner(ctx, env, basis, image)
	if err != nil {
		return linalg.Eigen{}, err
	}
	eigen, err := linalg.AllEigen(linalg.Symmetric(projected))
	if err != nil {
		return linalg.Eigen{}, err
	}
	err = linalg.Mul(ctx, env, image, basis, eigen.Vectors)
	return linalg.Eigen{Values: eigen.Values, Vectors: image}, err
}

// lowRankFilters returns the network's reconstruction
// Q·diag(λ)·Qᵀ and two cosines of the rows of Q·diag|λ|. The plain one is high
// for proteins with the same partners, and the one with the signs of λ for
// proteins that complement each other.
func lowRankFilters(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, power float64, rank int) ([]interfaces.Matrix, error) {
	spectrum, err := spectrumOf(ctx, env, network, power, rank)
	if err != nil {
		return nil, err
	}
	values, vectors := spectrum.Values, spectrum.Vectors
	n, rank := vectors.Dims()
	directions, signs := mat.NewDense(n, rank, nil), make([]float64, rank)
	for x := range n {
		row := floats.MulTo(directions.RawRowView(x), vectors.RawRowView(x), values)
		// A protein far from every eigenvector has only rounding noise for a direction.
		if floats.Norm(row, math.Inf(1)) < 1e-9 || !evidence.Normalize(row) {
			clear(row)
			clear(vectors.RawRowView(x))
		}
	}
	for i, value := range values {
		signs[i] = math.Copysign(1, value)
	}
	var filters []interfaces.Matrix
	for _, filter := range []struct {
		u        *mat.Dense
		diagonal []float64
	}{{vectors, values}, {directions, ones(rank)}, {directions, signs}} {
		c := linalg.Symmetric(mat.DenseCopyOf(mat.NewDiagDense(rank, filter.diagonal)))
		m, err := linalg.FromFactors(ctx, env, n, interfaces.Factors{U: filter.u, C: c})
		if err != nil {
			return nil, err
		}
		filters = append(filters, m)
	}
	return filters, nil
}

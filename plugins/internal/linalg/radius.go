package linalg

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/ppilab/ppilab/interfaces"
)

// SpectralRadius returns the largest |λ| of an n by n operator, by Lanczos's
// method. Without eigenvectors to keep, that takes a few dozen products with a
// single vector, even where the spectrum is too flat for [TopEigen].
func SpectralRadius(n int, apply func(dst, x []float64) error) (float64, error) {
	const mostSteps, tolerance = 200, 1e-11
	previous, current, next := make([]float64, n), make([]float64, n), make([]float64, n)
	rng := interfaces.Env{}.Rand(0) // the answer is a fact about the operator, so no seed enters
	for i := range current {
		current[i] = rng.NormFloat64()
	}
	var diagonal, beside []float64
	radius, norm := 0.0, floats.Norm(current, 2)
	for range mostSteps {
		floats.Scale(1/norm, current)
		if err := apply(next, current); err != nil {
			return 0, err
		}
		floats.AddScaled(next, -norm, previous)
		overlap := floats.Dot(next, current)
		floats.AddScaled(next, -overlap, current)
		norm = floats.Norm(next, 2)
		diagonal, beside = append(diagonal, overlap), append(beside, norm)

		values, before := slices.Clone(diagonal), radius
		if !(gonum.Implementation{}).Dsterf(len(values), values, slices.Clone(beside)) {
			return 0, errors.New("the spectral radius did not converge")
		}
		radius = floats.Norm(values, math.Inf(1))
		if min(radius-before, norm) <= tolerance*radius {
			break
		}
		previous, current, next = current, next, previous
	}
	return radius, nil
}

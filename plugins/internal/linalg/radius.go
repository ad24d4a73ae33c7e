package linalg

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// SpectralRadius returns the largest |λ| of an n by n operator, by Lanczos's
// method. Without eigenvectors to keep, that takes a few dozen products with a
// single vector, even where the spectrum is too flat for [TopEigen].
func SpectralRadius(n int, apply func(dst, x []float64) error) (float64, error) {
	const mostSteps, tolerance = 200, 1e-11
	previous, current, next := make([]float64, n), randomDirection(n), make([]float64, n)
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

// SemidefiniteRadius is [SpectralRadius] for an operator with a known diagonal and
// no negative eigenvalue, by Davidson's method. That keeps all its vectors, but takes
// a fifth of the products where the largest eigenvalues crowd near the diagonal's
// largest entries, as a Laplacian's do.
func SemidefiniteRadius(diagonal []float64, apply func(dst, x []float64) error) (float64, error) {
	// The error is about the square of the residual.
	const mostSteps, tolerance = 50, 1e-8
	n, largest := len(diagonal), floats.Max(diagonal)
	var basis, images [][]float64
	projected := mat.NewSymDense(mostSteps, nil)
	for next := randomDirection(n); len(basis) < mostSteps; {
		for range 2 { // the second round removes the first one's rounding
			for _, vector := range basis {
				floats.AddScaled(next, -floats.Dot(next, vector), vector)
			}
			floats.Scale(1/floats.Norm(next, 2), next)
		}
		image, last := make([]float64, n), len(basis)
		if err := apply(image, next); err != nil {
			return 0, err
		}
		basis, images = append(basis, next), append(images, image)
		for k, vector := range basis {
			projected.SetSym(k, last, floats.Dot(vector, image))
		}
		var eigen mat.EigenSym
		if floats.HasNaN(image) || !eigen.Factorize(projected.SliceSym(0, last+1), true) {
			break
		}
		radius, residual := eigen.RawValues()[last], make([]float64, n)
		for k := range basis {
			floats.AddScaled(residual, eigen.RawQ().At(k, last), images[k])
			floats.AddScaled(residual, -radius*eigen.RawQ().At(k, last), basis[k])
		}
		norm := floats.Norm(residual, 2)
		if norm <= tolerance*radius {
			return radius, nil
		}
		// A shift above the whole diagonal leads uphill, and not to the nearest eigenvalue.
		for i, entry := range diagonal {
			residual[i] /= max(radius, largest) - entry + norm/10
		}
		next = residual
	}
	return SpectralRadius(n, apply)
}

func randomDirection(n int) []float64 {
	rng := interfaces.Env{}.Rand(0) // the answer is a fact about the operator, so no seed enters
	direction := make([]float64, n)
	for i := range direction {
		direction[i] = rng.NormFloat64()
	}
	return direction
}

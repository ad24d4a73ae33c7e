package linalg

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// An Operator overwrites dst with a symmetric matrix times x.
type Operator func(ctx context.Context, dst, x *mat.Dense) error

// SparseOperator returns the operator that multiplies by s.
func SparseOperator(env interfaces.Env, s *interfaces.Sparse) Operator {
	return func(ctx context.Context, dst, x *mat.Dense) error { return MulSparse(ctx, env, dst, s, x) }
}

// Eigen holds eigenvalues, the largest in magnitude first, and an orthonormal
// column of Vectors for each.
type Eigen struct {
	Values  []float64
	Vectors *mat.Dense
}

// TopEigen returns the min(k, n) eigenpairs of largest magnitude of an n by n
// operator, with n and k at least 1. For the algebraically largest, shift the
// operator until no eigenvalue is negative.
//
// It stops when every residual |Av − λv| is below tolerance times the largest
// |λ|. If the spectrum is so flat that 30 rounds do not get there, the result is
// the best so far. An embedding needs no less than about 1e-3.
//
// The method is Chebyshev-filtered subspace iteration (Zhou and Saad 2007). It
// holds three matrices of n by 1.25·k + 8.
func TopEigen(ctx context.Context, env interfaces.Env, n, k int, tolerance float64, apply Operator) (Eigen, error) {
	const mostRounds = 30
	k = min(k, n)
	s := newSubspace(env, n, min(n, (k+k/4+8)&^3), apply) // spare vectors widen the gap that sets the speed
	s.spare = mat.DenseCopyOf(s.image)
	for round := 1; ; round++ {
		if err := s.rayleighRitz(ctx); err != nil {
			return Eigen{}, err
		}
		if round == mostRounds || s.largestResidual(k) <= tolerance*math.Abs(s.values[0]) {
			return Eigen{s.values[:k], mat.DenseCopyOf(Columns(s.basis, 0, k))}, nil
		}
		if err := s.filter(ctx); err != nil {
			return Eigen{}, err
		}
	}
}

// RoughEigen is [TopEigen] at a fixed, low cost: eight plain steps and no spare
// vectors (Halko, Martinsson and Tropp 2011). The last pairs are far from exact.
func RoughEigen(ctx context.Context, env interfaces.Env, n, k int, apply Operator) (Eigen, error) {
	const steps = 8
	s := newSubspace(env, n, min(k, n), apply)
	for step := 1; step <= steps; step++ {
		err := apply(ctx, s.image, s.basis)
		if s.basis, s.image = s.image, s.basis; err == nil && step == steps/2 {
			err = Orthonormalize(ctx, env, s.basis) // before the first vector drowns the others
		}
		if err != nil {
			return Eigen{}, err
		}
	}
	err := s.rayleighRitz(ctx)
	return Eigen{s.values, s.basis}, err
}

// A subspace is the present guess at the eigenvectors.
type subspace struct {
	env                 interfaces.Env
	apply               Operator
	basis, image, spare *mat.Dense // image is the operator times basis
	values              []float64
}

func newSubspace(env interfaces.Env, n, width int, apply Operator) *subspace {
	s := &subspace{env: env, apply: apply, basis: mat.NewDense(n, width, nil), image: mat.NewDense(n, width, nil)}
	rng, start := env.Rand(0), s.basis.RawMatrix().Data
	for i := range start {
		start[i] = rng.Float64() - 0.5
	}
	return s
}

// rayleighRitz turns the basis into the best eigenvectors within its span.
func (s *subspace) rayleighRitz(ctx context.Context) error {
	if err := Orthonormalize(ctx, s.env, s.basis); err != nil {
		return err
	}
	if err := s.apply(ctx, s.image, s.basis); err != nil {
		return err
	}
	projected, err := Inner(ctx, s.env, s.basis, s.image)
	if err != nil {
		return err
	}
	small, err := AllEigen(Symmetric(projected))
	if err != nil {
		return err
	}
	s.values = small.Values
	if s.spare == nil { // only the filter, which has a spare, reads the image again
		return mulInPlace(ctx, s.env, s.basis, small.Vectors)
	}
	return cmp.Or(mulInPlace(ctx, s.env, s.basis, small.Vectors), mulInPlace(ctx, s.env, s.image, small.Vectors))
}

func (s *subspace) largestResidual(k int) float64 {
	squares := make([]float64, k)
	for i := range s.basis.RawMatrix().Rows {
		vector, image := s.basis.RawRowView(i), s.image.RawRowView(i)
		for j := range squares {
			residual := image[j] - s.values[j]*vector[j]
			squares[j] += residual * residual
		}
	}
	return math.Sqrt(floats.Max(squares))
}

// filter multiplies the basis by a Chebyshev polynomial of the operator, which
// stays within ±1 on the unwanted eigenvalues and grows fast beyond them.
func (s *subspace) filter(ctx context.Context) error {
	const (
		highestDegree = 12
		mostGrowth    = 1e9 // beyond it the first eigenvector drowns the last
	)
	largest := math.Abs(s.values[0])
	edge := max(math.Abs(s.values[len(s.values)-1]), largest/mostGrowth)
	degree := int(min(highestDegree, math.Acosh(mostGrowth)/math.Acosh(largest/edge)))

	previous, current, next := s.basis, s.image, s.spare
	floats.Scale(1/edge, current.RawMatrix().Data)
	for range degree - 1 {
		if err := s.apply(ctx, next, current); err != nil {
			return err
		}
		product, older := next.RawMatrix().Data, previous.RawMatrix().Data
		err := s.env.ParallelRanges(ctx, len(product), 1<<14, func(_, start, end int) error {
			floats.Scale(2/edge, product[start:end])
			floats.Sub(product[start:end], older[start:end])
			return nil
		})
		if err != nil {
			return err
		}
		previous, current, next = current, next, previous
	}
	s.basis, s.image, s.spare = current, next, previous
	return nil
}

// AllEigen returns every eigenpair of a small matrix.
func AllEigen(a mat.Symmetric) (Eigen, error) {
	var solver mat.EigenSym
	if !solver.Factorize(a, true) {
		return Eigen{}, errors.New("the eigenvalues did not converge")
	}
	var vectors mat.Dense
	solver.VectorsTo(&vectors)
	values := solver.Values(nil)
	order := make([]int, len(values))
	for i := range order {
		order[i] = len(order) - 1 - i // of ±λ, the positive one comes first
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(math.Abs(values[j]), math.Abs(values[i])) })
	sorted := make([]float64, len(values))
	for to, from := range order {
		sorted[to] = values[from]
	}
	vectors.PermuteCols(order, false)
	return Eigen{sorted, &vectors}, nil
}

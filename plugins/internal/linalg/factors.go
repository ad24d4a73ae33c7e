package linalg

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// MapSparse returns the matrix with the pattern of s, which it shares, and the
// values that f gives. To keep it symmetric, f must treat i and j alike.
func MapSparse(s *interfaces.Sparse, f func(i, j int32, value float64) float64) *interfaces.Sparse {
	mapped := &interfaces.Sparse{Start: s.Start, Index: s.Index, Value: make([]float64, len(s.Value))}
	for i := range int32(s.Size()) {
		for k := s.Start[i]; k < s.Start[i+1]; k++ {
			mapped.Value[k] = f(i, s.Index[k], s.Value[k])
		}
	}
	return mapped
}

// MulVector overwrites dst with the matrix that has the given factors times x.
func MulVector(ctx context.Context, env interfaces.Env, dst []float64, factors interfaces.Factors, x []float64) error {
	n := len(x)
	clear(dst)
	if factors.Sparse != nil {
		if err := MulSparse(ctx, env, mat.NewDense(n, 1, dst), factors.Sparse, mat.NewDense(n, 1, x)); err != nil {
			return err
		}
	}
	if u := factors.U; u != nil {
		var projected, mixed mat.VecDense
		projected.MulVec(u.T(), mat.NewVecDense(n, x))
		mixed.MulVec(factors.C, &projected)
		for i := range dst {
			dst[i] += floats.Dot(u.RawRowView(i), mixed.RawVector().Data)
		}
	}
	return ctx.Err()
}

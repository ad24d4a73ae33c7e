package linalg

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// PrincipalComponents returns the count leading components of the vectors. Each
// has a value for every row, with mean 0 and variance 1, or zeros if the vectors
// have no such direction.
func PrincipalComponents(ctx context.Context, env interfaces.Env, vectors *interfaces.Vectors, count int) ([][]float64, error) {
	if count == 0 {
		return nil, nil
	}
	n, mean := vectors.Rows, rows.Mean(vectors, vectors.Has)
	centred := mat.NewDense(n, vectors.Dim, nil)
	for i := range n {
		for j, value := range vectors.Row(i) {
			if vectors.Has(i) {
				centred.Set(i, j, float64(value)-float64(mean[j]))
			}
		}
	}
	scatter, err := Inner(ctx, env, centred, centred)
	if err != nil {
		return nil, err
	}
	const tolerance, rounding = 1e-5, 1e-10
	axes, err := TopEigen(ctx, env, vectors.Dim, count, tolerance, func(ctx context.Context, dst, x *mat.Dense) error { return Mul(ctx, env, dst, scatter, x) })
	if err != nil {
		return nil, err
	}
	projected, err := Product(ctx, env, centred, axes.Vectors)
	if err != nil {
		return nil, err
	}
	components := make([][]float64, count)
	for j := range components {
		components[j] = make([]float64, n)
		if j < len(axes.Values) && axes.Values[j] > rounding*axes.Values[0] {
			for i := range n {
				components[j][i] = projected.At(i, j) * math.Sqrt(float64(n)/axes.Values[j])
			}
		}
	}
	return components, nil
}

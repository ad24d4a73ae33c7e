package linalg

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// PrincipalComponents returns the centred vectors along their leading axes: count
// of those, which is at least 1, or as many as the vectors are long.
func PrincipalComponents(ctx context.Context, env interfaces.Env, vectors *interfaces.Vectors, count int) (*mat.Dense, error) {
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
	const tolerance = 1e-4
	axes, err := TopEigen(ctx, env, vectors.Dim, count, tolerance, func(ctx context.Context, dst, x *mat.Dense) error { return Mul(ctx, env, dst, scatter, x) })
	if err != nil {
		return nil, err
	}
	return Product(ctx, env, centred, axes.Vectors)
}

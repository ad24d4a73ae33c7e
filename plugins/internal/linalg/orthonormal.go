package linalg

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Orthonormalize makes the columns of x orthonormal, from left to right as
// Gram-Schmidt does. A column that depends on those before it is replaced by a
// random one. There are at least as many rows as columns.
//
// It is Cholesky QR, repeated until a pass meets nearly orthogonal columns.
func Orthonormalize(ctx context.Context, env interfaces.Env, x *mat.Dense) error {
	const mostPasses = 10 // two are usual, and four with dependent columns
	rows, _ := x.Dims()
	for pass := range mostPasses {
		gram, err := Inner(ctx, env, x, x)
		if err != nil {
			return err
		}
		transform, dependent, leastSine := gramSchmidt(gram)
		if err := mulInPlace(ctx, env, x, transform.T()); err != nil {
			return err
		}
		if leastSine > 0.5 {
			return nil
		}
		rng := env.Rand(-1 - pass)
		for i := range rows {
			for _, j := range dependent {
				x.Set(i, j, rng.NormFloat64())
			}
		}
	}
	return errors.New("the columns cannot be made orthonormal")
}

// gramSchmidt orthonormalises the vectors that have the given inner products.
// Row j of transform combines them into the j-th result, and is zero if vector j
// is dependent. leastSine is that of the least angle between a vector and the
// span of those before it.
func gramSchmidt(gram *mat.Dense) (transform *mat.Dense, dependent []int, leastSine float64) {
	const lostInRounding = 1e-13
	n, _ := gram.Dims()
	transform, leastSine = mat.NewDense(n, n, nil), 1
	for j := range n {
		row, products := transform.RawRowView(j), gram.RawRowView(j)
		row[j] = 1
		remainder := products[j]
		for i := range j {
			earlier := transform.RawRowView(i)[:i+1]
			overlap := floats.Dot(earlier, products[:i+1])
			floats.AddScaled(row[:i+1], -overlap, earlier)
			remainder -= overlap * overlap
		}
		if remainder > lostInRounding*products[j] {
			floats.Scale(1/math.Sqrt(remainder), row)
			leastSine = min(leastSine, math.Sqrt(remainder/products[j]))
		} else {
			clear(row)
			dependent, leastSine = append(dependent, j), 0
		}
	}
	return transform, dependent, leastSine
}

// mulInPlace replaces x by x·square.
func mulInPlace(ctx context.Context, env interfaces.Env, x *mat.Dense, square mat.Matrix) error {
	v := viewOf(x)
	var right panels
	right.pack(viewOf(square).transposed(), simd.TileColumns)
	lefts := make([]panels, env.Workers())
	return env.ParallelRanges(ctx, v.rows, blockRows, func(worker, start, end int) error {
		rows := v.rowRange(start, end)
		lefts[worker].pack(rows, simd.TileRows)
		multiplyPanels(rows, &lefts[worker], &right, 0, v.columns, false)
		return nil
	})
}

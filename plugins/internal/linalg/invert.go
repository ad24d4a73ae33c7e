package linalg

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// errIndefinite says that a matrix is not positive definite.
var errIndefinite = errors.New("the matrix is not positive definite")

// Invert replaces a symmetric positive definite matrix by its inverse, which is
// exactly symmetric. It reads only the upper triangle, needs no second matrix,
// and reports its progress under the name of the stage.
//
// It sweeps out one block of pivots after another (Goodnight 1979). That takes
// the n³ operations of an inverse by Cholesky factors, nearly all of them in one
// large product a block.
func Invert(ctx context.Context, env interfaces.Env, a *mat.Dense, stage string) error {
	const smallBlock = 32 // gonum is fast enough up to here
	n, _ := a.Dims()
	if n <= smallBlock {
		return invertSmall(a)
	}
	block := blockDepth
	if n <= blockDepth {
		block = smallBlock
	}
	columns, scaled := mat.NewDense(n, block, nil), mat.NewDense(n, block, nil)
	for start := 0; start < n; start += block {
		width := min(block, n-start)
		if err := sweep(ctx, env, a, start, Columns(columns, 0, width), Columns(scaled, 0, width)); err != nil {
			return err
		}
		env.Progress(stage, start+width, n)
	}
	for i := range n {
		floats.Scale(-1, a.RawRowView(i)[i:])
	}
	return mirror(ctx, env, a)
}

// sweep eliminates the pivots P that begin at start. With B for their columns,
// the rest of a loses B·P⁻¹·Bᵀ, B becomes −B·P⁻¹, and P becomes −P⁻¹. Once all
// are swept, a is minus its inverse.
func sweep(ctx context.Context, env interfaces.Env, a *mat.Dense, start int, columns, scaled *mat.Dense) error {
	n, width := columns.Dims()
	end := start + width
	above, beside := a.Slice(0, end, start, end).(*mat.Dense), a.Slice(start, end, start, n).(*mat.Dense)
	columns.Copy(above)
	if err := transpose(ctx, env, columns.Slice(start, n, 0, width).(*mat.Dense), beside); err != nil {
		return err
	}

	pivots := mat.DenseCopyOf(a.Slice(start, end, start, end))
	if err := Invert(ctx, interfaces.Env{}, pivots, ""); err != nil {
		return err
	}
	pivots.Scale(-1, pivots)
	if err := Mul(ctx, env, scaled, columns, pivots); err != nil {
		return err
	}
	if err := (product{add: true, upper: true}).run(ctx, env, viewOf(a), viewOf(scaled), viewOf(columns.T())); err != nil {
		return err
	}
	above.Copy(scaled)
	err := transpose(ctx, env, beside, scaled.Slice(start, n, 0, width).(*mat.Dense))
	beside.Copy(pivots)
	return err
}

func transpose(ctx context.Context, env interfaces.Env, dst, src *mat.Dense) error {
	to, from := dst.RawMatrix(), src.RawMatrix()
	return env.ParallelRanges(ctx, to.Rows, transposeStrip, func(_, start, end int) error {
		for j := range to.Cols {
			for i, value := range from.Data[j*from.Stride:][start:end] {
				to.Data[(start+i)*to.Stride+j] = value
			}
		}
		return nil
	})
}

func invertSmall(a *mat.Dense) error {
	var factors mat.Cholesky
	var inverse mat.SymDense
	if !factors.Factorize(Symmetric(a)) || factors.InverseTo(&inverse) != nil {
		return errIndefinite
	}
	a.Copy(&inverse)
	return nil
}

// Symmetric returns the symmetric matrix that has the upper triangle of the
// square matrix a, sharing its storage.
func Symmetric(a *mat.Dense) *mat.SymDense {
	raw := a.RawMatrix()
	var s mat.SymDense
	s.SetRawSymmetric(blas64.Symmetric{N: raw.Rows, Stride: raw.Stride, Data: raw.Data, Uplo: blas.Upper})
	return &s
}

// Columns returns the columns of a from start up to end, sharing their storage.
func Columns(a *mat.Dense, start, end int) *mat.Dense {
	rows, _ := a.Dims()
	return a.Slice(0, rows, start, end).(*mat.Dense)
}

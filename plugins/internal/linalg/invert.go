package linalg

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// errIndefinite says that a matrix is not positive definite.
var errIndefinite = errors.New("the matrix is not positive definite")

const (
	// blockPivots columns are eliminated together. More would add work around the diagonal.
	blockPivots = 128
	// fewPivots is the size up to which gonum is fast enough.
	fewPivots = 32
)

// Invert replaces a symmetric positive definite matrix by its inverse, which is
// exactly symmetric. It reads only the upper triangle, needs no second matrix, takes
// n³ operations, and reports its progress under the name of the stage.
func Invert(ctx context.Context, env interfaces.Env, a *mat.Dense, stage string) error {
	if err := InverseRoot(ctx, env, a, stage); err != nil {
		return err
	}
	if err := SquareUpper(ctx, env, a); err != nil {
		return err
	}
	return mirror(ctx, env, a)
}

// InverseRoot is the first two thirds of [Invert]. It replaces the upper triangle of A
// by the triangular U for which A⁻¹ = U·Uᵀ, the inverse of the Cholesky factor.
//
// For each block of pivots P, with B for their columns, it finds the root C of P⁻¹
// and V = B·C. Down to the diagonal, V and C are U's columns. The columns to their
// right lose V·Vᵀ, in one large product.
func InverseRoot(ctx context.Context, env interfaces.Env, a *mat.Dense, stage string) error {
	n, _ := a.Dims()
	if n <= fewPivots {
		factor, ok := lapack64.Potrf(Symmetric(a).RawSymmetric())
		if !ok || !lapack64.Trtri(factor) {
			return errIndefinite
		}
		return nil
	}
	block := blockPivots
	if n <= block {
		block = fewPivots
	}
	whole, buffer := viewOf(a), mat.NewDense(n, block, nil)
	scale, update := product{}, product{add: true, negate: true, upper: true}
	for start := 0; start < n; start += block {
		end := min(start+block, n)
		root := buffer.Slice(start, end, 0, end-start).(*mat.Dense)
		root.Copy(a.Slice(start, end, start, end))
		if err := InverseRoot(ctx, interfaces.Env{}, root, ""); err != nil {
			return err
		}
		clearLower(viewOf(root))
		v, columns := viewOf(buffer).columnRange(0, end-start), whole.columnRange(start, end)
		err := scale.run(ctx, env, v.rowRange(0, start), columns.rowRange(0, start), viewOf(root))
		if err == nil {
			err = copyRows(ctx, env, columns.rowRange(0, end), v)
		}
		if err == nil && end < n {
			// Below the pivots, the upper triangle has B as their rows.
			beside, below := whole.rowRange(start, end).columnRange(end, n), v.rowRange(end, n)
			if err = scale.run(ctx, env, below, beside.transposed(), viewOf(root)); err == nil {
				beside.clear()
				err = update.run(ctx, env, whole.columnRange(end, n), v, below.transposed())
			}
		}
		if err != nil {
			return err
		}
		env.Progress(stage, end, n)
	}
	return nil
}

// SquareUpper replaces a triangular U by the upper triangle of U·Uᵀ. An entry has the
// bits that [simd.FourDots] gives for its two rows, from the later one's diagonal on.
func SquareUpper(ctx context.Context, env interfaces.Env, u *mat.Dense) error {
	whole, update := viewOf(u), product{add: true, upper: true}
	buffer := viewOf(mat.NewDense(whole.rows, min(whole.rows, blockPivots), nil))
	for start := 0; start < whole.rows; start += blockPivots {
		end := min(start+blockPivots, whole.rows)
		corner, v := whole.rowRange(0, end).columnRange(0, end), buffer.rowRange(0, end).columnRange(0, end-start)
		if err := copyRows(ctx, env, v, corner.columnRange(start, end)); err != nil {
			return err
		}
		clearLower(v.rowRange(start, end))
		corner.columnRange(start, end).clear()
		if err := update.run(ctx, env, corner, v, v.transposed()); err != nil {
			return err
		}
	}
	return nil
}

// copyRows fills dst from the first rows of src.
func copyRows(ctx context.Context, env interfaces.Env, dst, src view) error {
	return env.ParallelRanges(ctx, dst.rows, blockRows, func(_, start, end int) error {
		for i := start; i < end; i++ {
			copy(dst.row(i), src.row(i))
		}
		return nil
	})
}

func clearLower(v view) {
	for i := range v.rows {
		clear(v.row(i)[:i])
	}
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

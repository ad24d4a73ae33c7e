package linalg

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// errIndefinite says that a matrix is not positive definite.
var errIndefinite = errors.New("the matrix is not positive definite")

// Invert is [InvertUpper] with both triangles filled in.
func Invert(ctx context.Context, env interfaces.Env, a *mat.Dense, stage string) error {
	if err := InvertUpper(ctx, env, a, stage); err != nil {
		return err
	}
	return mirror(ctx, env, a)
}

// InvertUpper replaces the upper triangle of a symmetric positive definite matrix
// by that of its inverse. It needs no second matrix, and reports its progress under
// the name of the stage.
//
// It sweeps out one block of pivots after another (Goodnight 1979). That takes
// the n³ operations of an inverse by Cholesky factors, nearly all of them in one
// large product a block.
func InvertUpper(ctx context.Context, env interfaces.Env, a *mat.Dense, stage string) error {
	const smallBlock = 32 // gonum is fast enough up to here
	n, _ := a.Dims()
	if n <= smallBlock {
		return invertSmall(a)
	}
	block := blockDepth
	if n <= blockDepth {
		block = smallBlock
	}
	s := sweeper{a: a, lefts: make([]panels, env.Workers()), scaled: make([]float64, env.Workers()*blockRows*block)}
	for start := 0; start < n; start += block {
		end := min(start+block, n)
		if err := s.sweep(ctx, env, start, end); err != nil {
			return err
		}
		env.Progress(stage, end, n)
	}
	return ScaleUpper(ctx, env, a, -1)
}

// A sweeper holds a matrix, and the buffers that its sweeps share.
type sweeper struct {
	a               *mat.Dense
	columns, pivots panels
	lefts           []panels  // one for each worker
	scaled          []float64 // a band of the new B, transposed, for each worker
}

// A band is some rows that all lie above the pivots, or all below them.
type band struct {
	start, end int
	columns    view // the pivots' columns, right for these rows
}

// sweep eliminates the pivots P from start up to end. With B for their columns,
// the rest of a loses B·P⁻¹·Bᵀ, B becomes −B·P⁻¹, and P becomes −P⁻¹. Once all
// are swept, a is minus its inverse.
func (s *sweeper) sweep(ctx context.Context, env interfaces.Env, start, end int) error {
	a, width := viewOf(s.a), end-start
	var bands []band
	for top := 0; top < start; top += blockRows {
		bands = append(bands, band{top, min(top+blockRows, start), a.columnRange(start, end)})
	}
	// Below the pivots, the upper triangle has B as their rows.
	for top := end; top < a.rows; top += blockRows {
		bands = append(bands, band{top, min(top+blockRows, a.rows), a.rowRange(start, end).transposed()})
	}

	s.columns.resize(a.columnRange(start, end), simd.TileColumns)
	err := env.Parallel(ctx, 1+len(bands), func(_, task int) error {
		if task == 0 {
			return s.invertPivots(ctx, s.a.Slice(start, end, start, end).(*mat.Dense))
		}
		b := bands[task-1]
		s.columns.fill(b.columns, b.start, b.end)
		return nil
	})
	if err != nil {
		return err
	}
	return env.Parallel(ctx, len(bands), func(worker, task int) error {
		b, left := bands[task], &s.lefts[worker]
		own, rows := b.columns.rowRange(b.start, b.end), a.rowRange(b.start, b.end)
		scaled := view{s.scaled[worker*blockRows*width:], width, own.rows, blockRows, 1}
		multiplyPanels(scaled, &s.pivots, s.columns.from(b.start), 0, own.rows, false)
		own.transposed().copyFrom(scaled)
		left.pack(scaled.transposed(), simd.TileRows)
		multiplyPanels(rows, left, &s.columns, b.start, start, true)
		if end < a.columns {
			multiplyPanels(rows, left, &s.columns, max(b.start, end), a.columns, true)
		}
		return nil
	})
}

// invertPivots replaces P by −P⁻¹, and packs that.
func (s *sweeper) invertPivots(ctx context.Context, pivots *mat.Dense) error {
	err := Invert(ctx, interfaces.Env{}, pivots, "")
	pivots.Scale(-1, pivots)
	s.pivots.pack(viewOf(pivots), simd.TileRows)
	return err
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

// Package linalg is the float64 linear algebra that the plugins share. Matrices
// are gonum's, but the arithmetic is several times as fast.
//
// No result depends on the thread count, and a row of a product does not depend
// on the other rows.
package linalg

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A product is cut so that a panel of the right factor stays in the first-level
// cache, and a block of the left one in the second.
const (
	blockDepth = 256
	blockRows  = 16 * simd.TileRows
)

// transposeStrip columns, two cache lines of a row, are transposed at a time.
const transposeStrip = 16

// Mul overwrites dst with a·b. The factors are dense matrices or their
// transposes, as in a.T(), and share no storage with dst.
func Mul(ctx context.Context, env interfaces.Env, dst *mat.Dense, a, b mat.Matrix) error {
	return new(product).run(ctx, env, viewOf(dst), viewOf(a), viewOf(b))
}

// Product returns a·b as a new matrix.
func Product(ctx context.Context, env interfaces.Env, a, b mat.Matrix) (*mat.Dense, error) {
	rows, _ := a.Dims()
	_, columns := b.Dims()
	dst := mat.NewDense(rows, columns, nil)
	return dst, Mul(ctx, env, dst, a, b)
}

// mirror copies the upper triangle of a square matrix to the lower one.
func mirror(ctx context.Context, env interfaces.Env, m *mat.Dense) error {
	raw := m.RawMatrix()
	return env.ParallelRanges(ctx, raw.Rows, transposeStrip, func(_, start, end int) error {
		for j := range end {
			for i := max(start, j+1); i < end; i++ {
				raw.Data[i*raw.Stride+j] = raw.Data[j*raw.Stride+i]
			}
		}
		return nil
	})
}

// ScaleUpper multiplies the upper triangle of a square matrix by a factor.
func ScaleUpper(ctx context.Context, env interfaces.Env, m *mat.Dense, factor float64) error {
	return env.ParallelRanges(ctx, m.RawMatrix().Rows, blockRows, func(_, start, end int) error {
		for i := start; i < end; i++ {
			floats.Scale(factor, m.RawRowView(i)[i:])
		}
		return nil
	})
}

// Inner returns aᵀ·b for tall matrices, whose small product gives [Mul] too few
// rows to share among threads.
func Inner(ctx context.Context, env interfaces.Env, a, b *mat.Dense) (*mat.Dense, error) {
	const pieces = 8
	left, right := viewOf(a), viewOf(b)
	size := max(blockDepth, (left.rows+pieces-1)/pieces)
	sums := make([]*mat.Dense, (left.rows+size-1)/size)
	err := env.ParallelRanges(ctx, left.rows, size, func(_, start, end int) error {
		sum := mat.NewDense(left.columns, right.columns, nil)
		sums[start/size] = sum
		return (&product{upper: a == b}).run(ctx, interfaces.Env{}, viewOf(sum), left.rowRange(start, end).transposed(), right.rowRange(start, end))
	})
	if err != nil {
		return nil, err
	}
	for _, sum := range sums[1:] {
		sums[0].Add(sums[0], sum)
	}
	if a == b {
		err = mirror(ctx, env, sums[0])
	}
	return sums[0], err
}

// MulUpper overwrites dst with a·x for a symmetric matrix. Memory sets the pace,
// so it reads only the upper triangle.
func MulUpper(ctx context.Context, env interfaces.Env, dst []float64, a *mat.Dense, x []float64) error {
	const rowsPerTask = 256
	n := len(x)
	sums := make([][]float64, (n+rowsPerTask-1)/rowsPerTask)
	err := env.ParallelRanges(ctx, n, rowsPerTask, func(_, start, end int) error {
		sum := make([]float64, n-start)
		for top := start; top < end; top += 4 {
			// Four rows go together from the column right on, and one by one before it.
			var rows [4][]float64
			right := min(top+4, n)
			for i := top; i < right; i++ {
				row := a.RawRowView(i)
				sum[i-start] += row[i]*x[i] + simd.DotAndAdd(row[i+1:right], x[i+1:], sum[i+1-start:], x[i])
				rows[i-top] = row[right:]
			}
			if right < n {
				dots := simd.DotsAndAdd(&rows, x[right:], sum[right-start:], (*[4]float64)(x[top:]))
				floats.Add(sum[top-start:right-start], dots[:])
			}
		}
		sums[start/rowsPerTask] = sum
		return nil
	})
	clear(dst)
	for _, sum := range sums {
		floats.Add(dst[n-len(sum):], sum)
	}
	return err
}

// MulSparse overwrites dst with s·x. The two share no storage.
func MulSparse(ctx context.Context, env interfaces.Env, dst *mat.Dense, s *interfaces.Sparse, x *mat.Dense) error {
	const rowsPerTask = 512
	to, from := dst.RawMatrix(), x.RawMatrix()
	if to.Rows != s.Size() || from.Rows != s.Size() || to.Cols != from.Cols {
		panic(mat.ErrShape)
	}
	return env.ParallelRanges(ctx, s.Size(), rowsPerTask, func(_, start, end int) error {
		rows := simd.SparseRows{Start: s.Start[start : end+1], Index: s.Index, Value: s.Value}
		rows.Multiply(to.Data[start*to.Stride:], to.Stride, from.Data, from.Stride, to.Cols, 1, 0)
		return nil
	})
}

// product holds the variants of a dense product, and buffers for its next run.
type product struct {
	add    bool // add to dst instead of overwriting it
	negate bool
	upper  bool // nothing matters left of the diagonal that ends in dst's last corner

	lefts []panels // one for each worker
	right panels
}

func (p *product) run(ctx context.Context, env interfaces.Env, dst, a, b view) error {
	if a.columns != b.rows || dst.rows != a.rows || dst.columns != b.columns {
		panic(mat.ErrShape)
	}
	if p.lefts == nil {
		p.lefts = make([]panels, env.Workers())
	}
	for from := 0; from < a.columns; from += blockDepth {
		to := min(from+blockDepth, a.columns)
		if err := p.right.packInParallel(ctx, env, b.rowRange(from, to).transposed(), simd.TileColumns); err != nil {
			return err
		}
		err := env.ParallelRanges(ctx, a.rows, blockRows, func(worker, start, end int) error {
			left, first := &p.lefts[worker], 0
			if p.upper {
				first = max(0, start-(dst.rows-dst.columns))
			}
			left.pack(a.rowRange(start, end).columnRange(from, to), simd.TileRows)
			if p.negate {
				floats.Scale(-1, left.data)
			}
			multiplyPanels(dst.rowRange(start, end), left, &p.right, first, dst.columns, p.add || from > 0)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

package linalg

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A view is a dense matrix, a part of one, or the transpose of either.
type view struct {
	data                []float64
	rows, columns       int
	rowStep, columnStep int
}

func viewOf(m mat.Matrix) view {
	switch m := m.(type) {
	case mat.Transpose:
		return viewOf(m.Matrix).transposed()
	case *mat.Dense:
		raw := m.RawMatrix()
		return view{raw.Data, raw.Rows, raw.Cols, raw.Stride, 1}
	default:
		return viewOf(mat.DenseCopyOf(m))
	}
}

func (v view) transposed() view { return view{v.data, v.columns, v.rows, v.columnStep, v.rowStep} }

func (v view) rowRange(start, end int) view {
	v.data, v.rows = v.data[start*v.rowStep:], end-start
	return v
}

func (v view) columnRange(start, end int) view {
	return v.transposed().rowRange(start, end).transposed()
}

// row returns a row of a view that is not transposed.
func (v view) row(i int) []float64 { return v.data[i*v.rowStep:][:v.columns] }

func (v view) clear() {
	for i := range v.rows {
		clear(v.row(i))
	}
}

// panels holds a matrix in the order in which a product reads it: height rows at
// a time, 6 or 8, column after column. The last panel is padded with zeros.
type panels struct {
	data                []float64
	rows, depth, height int
}

// pack copies v into the panels, reusing their storage.
func (p *panels) pack(v view, height int) {
	p.resize(v, height)
	p.fill(v, 0, v.rows)
}

func (p *panels) packInParallel(ctx context.Context, env interfaces.Env, v view, height int) error {
	const panelsPerTask = 32
	p.resize(v, height)
	return env.ParallelRanges(ctx, v.rows, panelsPerTask*height, func(_, start, end int) error {
		p.fill(v, start, end)
		return nil
	})
}

func (p *panels) resize(v view, height int) {
	p.rows, p.depth, p.height = v.rows, v.columns, height
	size := (v.rows + height - 1) / height * height * v.columns
	if cap(p.data) < size {
		p.data = make([]float64, size)
	}
	p.data = p.data[:size]
}

// fill copies the rows from start, the top of a panel, up to end.
func (p *panels) fill(v view, start, end int) {
	height, whole := p.height, end-(end-start)%p.height
	if whole < end {
		panel := p.panel(whole)
		clear(panel)
		for i := whole; i < end; i++ {
			for k := range v.columns {
				panel[k*height+i-whole] = v.data[i*v.rowStep+k*v.columnStep]
			}
		}
	}
	// Two parts that may overlap take either height, and cost less than a loop over it.
	for top := start; top < whole; top += height {
		panel := p.panel(top)
		if v.rowStep == 1 {
			for k := range v.columns {
				to, from := panel[k*height:][:height], v.data[top+k*v.columnStep:][:height]
				first, last := [4]float64(from), [4]float64(from[height-4:])
				*(*[4]float64)(to), *(*[4]float64)(to[height-4:]) = first, last
			}
			continue
		}
		for i := 0; i+6 <= height; i += 2 {
			interleaveSix(panel[i:], height, v.rowRange(top+i, top+i+6))
		}
	}
}

// interleaveSix writes the columns of six rows to dst, a step apart.
func interleaveSix(dst []float64, step int, v view) {
	a, b, c, d, e, f := v.row(0), v.row(1), v.row(2), v.row(3), v.row(4), v.row(5)
	for k := range a {
		to := (*[6]float64)(dst[k*step:])
		to[0], to[1], to[2], to[3], to[4], to[5] = a[k], b[k], c[k], d[k], e[k], f[k]
	}
}

// panel returns the panel whose first row is top.
func (p *panels) panel(top int) []float64 { return p.data[top*p.depth:][:p.height*p.depth] }

// multiplyPanels stores left·rightᵀ in dst, or adds it, in the columns from
// first up to end. It starts at the edge of a tile, which may lie before first.
func multiplyPanels(dst view, left, right *panels, first, end int, add bool) {
	for j, width := first-first%simd.TileColumns, 0; j < end; j += width {
		tiles := max(1, min(simd.TilesAtOnce(), (end-j)/simd.TileColumns))
		stride := tiles * simd.TileColumns
		b := right.data[j*right.depth:][:stride*right.depth]
		width = min(stride, end-j)
		for i := 0; i < left.rows; i += simd.TileRows {
			corner, height := dst.data[i*dst.rowStep+j:], min(simd.TileRows, left.rows-i)
			if height == simd.TileRows && width == stride {
				simd.MultiplyTile(corner, dst.rowStep, left.panel(i), b, add)
				continue
			}
			var edge [simd.TileRows * 2 * simd.TileColumns]float64
			for r := 0; add && r < height; r++ {
				copy(edge[r*stride:][:width], corner[r*dst.rowStep:])
			}
			simd.MultiplyTile(edge[:], stride, left.panel(i), b, add)
			for r := range height {
				copy(corner[r*dst.rowStep:][:width], edge[r*stride:])
			}
		}
	}
}

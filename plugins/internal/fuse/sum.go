package fuse

import (
	"context"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// offset is the constant in the sum of the parts.
func offset(parts []part) (constant float64) {
	for _, p := range parts {
		constant -= p.scale * p.low
	}
	return constant
}

// sumFactors adds up parts that all have factors: the sparse parts merge, the
// columns of U stand side by side, and the Cs go down the diagonal.
func sumFactors(n int, parts []part) interfaces.Factors {
	if constant := offset(parts); constant != 0 {
		ones := &interfaces.Factors{U: mat.NewDense(n, 1, slices.Repeat([]float64{1}, n)), C: mat.NewSymDense(1, []float64{1})}
		parts = append(slices.Clip(parts), part{factors: ones, scale: constant})
	}
	total, rank := interfaces.Factors{Sparse: interfaces.NewSparse(n, nil)}, 0
	for _, p := range parts {
		if p.factors.Sparse != nil {
			total.Sparse = addSparse(total.Sparse, p.scale, p.factors.Sparse)
		}
		if p.factors.U != nil {
			rank += p.factors.C.SymmetricDim()
		}
	}
	if rank == 0 {
		return total
	}
	total.U, total.C = mat.NewDense(n, rank, nil), mat.NewSymDense(rank, nil)
	start := 0
	for _, p := range parts {
		if p.factors.U != nil {
			end := start + p.factors.C.SymmetricDim()
			linalg.Columns(total.U, start, end).Copy(p.factors.U)
			total.C.SliceSym(start, end).(*mat.SymDense).ScaleSym(p.scale, p.factors.C)
			start = end
		}
	}
	return total
}

// addSparse returns a + scale·b.
func addSparse(a *interfaces.Sparse, scale float64, b *interfaces.Sparse) *interfaces.Sparse {
	most := len(a.Index) + len(b.Index)
	start, index, value := make([]int, len(a.Start)), make([]int32, 0, most), make([]float64, 0, most)
	for row := range a.Size() {
		i, j, iEnd, jEnd := a.Start[row], b.Start[row], a.Start[row+1], b.Start[row+1]
		for i < iEnd || j < jEnd {
			switch {
			case j == jEnd || i < iEnd && a.Index[i] < b.Index[j]:
				index, value = append(index, a.Index[i]), append(value, a.Value[i])
				i++
			case i == iEnd || b.Index[j] < a.Index[i]:
				index, value = append(index, b.Index[j]), append(value, scale*b.Value[j])
				j++
			default:
				index, value = append(index, a.Index[i]), append(value, a.Value[i]+scale*b.Value[j])
				i, j = i+1, j+1
			}
		}
		start[row+1] = len(index)
	}
	return &interfaces.Sparse{Start: start, Index: index, Value: value}
}

// sum adds up parts of which some have no factors, as their values are asked for.
type sum struct {
	n       int
	parts   []part
	buffers sync.Pool
}

func (m *sum) Size() int    { return m.n }
func (m *sum) Close() error { return closeAll(m.parts) }

func (m *sum) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return m.combine(dst[:block.Len()*m.n], func(part interfaces.Matrix, values []float64) error {
		return part.Rows(ctx, block, values)
	})
}

func (m *sum) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return m.combine(dst[:len(pairs)], func(part interfaces.Matrix, values []float64) error {
		return part.Entries(ctx, pairs, values)
	})
}

func (m *sum) combine(dst []float64, read func(part interfaces.Matrix, values []float64) error) error {
	buffer, _ := m.buffers.Get().(*[]float64)
	if buffer == nil || len(*buffer) < len(dst) {
		buffer = new(make([]float64, len(dst)))
	}
	defer m.buffers.Put(buffer)
	values := (*buffer)[:len(dst)]
	clear(dst)
	for _, p := range m.parts {
		if err := read(p.matrix, values); err != nil {
			return err
		}
		floats.AddScaled(dst, p.scale, values)
	}
	floats.AddConst(offset(m.parts), dst)
	return nil
}

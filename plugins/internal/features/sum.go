package features

import (
	"context"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// WeightedSum returns the sum of some columns of n proteins, each times its weight.
// Together they are symmetric, though one alone may have a direction.
func WeightedSum(n int, terms []interfaces.Matrix, weights []float64) interfaces.Matrix {
	return &sum{n: n, terms: terms, weights: weights, buffers: sync.Pool{New: func() any { return new([]float64) }}}
}

type sum struct {
	n       int
	terms   []interfaces.Matrix
	weights []float64
	buffers sync.Pool
}

func (s *sum) Size() int    { return s.n }
func (s *sum) Close() error { return nil }

func (s *sum) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	first := block.FirstColumn(block.Start)
	dst = dst[:block.Len()*s.n]
	for row := range slices.Chunk(dst, s.n) {
		clear(row[first:])
	}
	for j, m := range s.terms {
		var err error
		if w, ok := m.(*walk.Walk); ok && !w.Crowded() {
			err = w.AddRows(ctx, block, s.weights[j], dst)
		} else {
			err = s.add(dst, s.n, first, s.weights[j], func(term []float64) error { return m.Rows(ctx, block, term) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sum) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	clear(dst[:len(pairs)])
	for j, m := range s.terms {
		if err := s.add(dst[:len(pairs)], len(pairs), 0, s.weights[j], func(term []float64) error { return m.Entries(ctx, pairs, term) }); err != nil {
			return err
		}
	}
	return nil
}

// add adds a term to the rows of dst, which are width long, from the column first on.
func (s *sum) add(dst []float64, width, first int, weight float64, ask func(term []float64) error) error {
	buffer := s.buffers.Get().(*[]float64)
	defer s.buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(dst))[:len(dst)]
	err := ask(*buffer)
	for start := 0; start < len(dst); start += width {
		floats.AddScaled(dst[start+first:start+width], weight, (*buffer)[start+first:start+width])
	}
	return err
}

// rounded gives a matrix's values as float32 would. The order of a walk's terms differs
// between its two ends, and rounding keeps that from breaking ties.
type rounded struct{ interfaces.Matrix }

func (r rounded) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	defer round(dst[:block.Len()*r.Size()])
	return r.Matrix.Rows(ctx, block, dst)
}

func (r rounded) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	defer round(dst[:len(pairs)])
	return r.Matrix.Entries(ctx, pairs, dst)
}

func round(values []float64) {
	for i, value := range values {
		values[i] = float64(float32(value))
	}
}

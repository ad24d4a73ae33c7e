package features

import (
	"context"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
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
	return s.addUp(dst[:block.Len()*s.n], s.n, first, func(m interfaces.Matrix, term []float64) error { return m.Rows(ctx, block, term) })
}

func (s *sum) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return s.addUp(dst[:len(pairs)], len(pairs), 0, func(m interfaces.Matrix, term []float64) error { return m.Entries(ctx, pairs, term) })
}

// addUp overwrites the rows of dst, which are width long, from the column first on.
func (s *sum) addUp(dst []float64, width, first int, ask func(m interfaces.Matrix, term []float64) error) error {
	buffer := s.buffers.Get().(*[]float64)
	defer s.buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(dst))[:len(dst)]
	clear(dst)
	for j, m := range s.terms {
		if err := ask(m, *buffer); err != nil {
			return err
		}
		for start := 0; start < len(dst); start += width {
			floats.AddScaled(dst[start+first:start+width], s.weights[j], (*buffer)[start+first:start+width])
		}
	}
	// The order of a walk's terms differs between its two ends. Rounding keeps that from breaking ties.
	for i, value := range dst {
		dst[i] = float64(float32(value))
	}
	return nil
}

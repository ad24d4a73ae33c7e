// Package paths computes scores along the short paths of a network, from one
// source protein at a time. The network's weights play no part.
package paths

import (
	"context"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// A Scorer scores the pairs of one protein. It has buffers of its own, and only
// one goroutine uses it at a time.
type Scorer interface {
	// Row overwrites row, from the column first on, with the scores of x.
	Row(x, first int32, row []float64)
	// Some overwrites dst with the score of x and each of the targets.
	Some(x int32, targets []int32, dst []float64)
}

// Matrix returns the matrix of a symmetric score.
func Matrix(network *interfaces.Sparse, newScorer func() Scorer) interfaces.Matrix {
	return &matrix{network, sync.Pool{New: func() any { return newScorer() }}}
}

type matrix struct {
	network *interfaces.Sparse
	scorers sync.Pool
}

func (m *matrix) Size() int    { return m.network.Size() }
func (m *matrix) Close() error { return nil }

func (m *matrix) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	scorer, n := m.scorers.Get().(Scorer), m.Size()
	defer m.scorers.Put(scorer)
	for x := block.Start; x < block.End && ctx.Err() == nil; x++ {
		scorer.Row(int32(x), int32(block.FirstColumn(x)), dst[(x-block.Start)*n:][:n])
	}
	return ctx.Err()
}

func (m *matrix) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	scorer := m.scorers.Get().(Scorer)
	defer m.scorers.Put(scorer)
	var scores []float64
	for _, fan := range Fans(m.network, pairs) {
		if ctx.Err() != nil {
			break
		}
		scores = slices.Grow(scores[:0], len(fan.Targets))[:len(fan.Targets)]
		scorer.Some(fan.Source, fan.Targets, scores)
		for i, place := range fan.Places {
			dst[place] = scores[i]
		}
	}
	return ctx.Err()
}

// ByDegree returns f(k) for each protein of degree k.
func ByDegree(network *interfaces.Sparse, f func(k float64) float64) []float64 {
	values := make([]float64, network.Size())
	for p := range values {
		values[p] = f(float64(network.Degree(int32(p))))
	}
	return values
}

// From returns the end of a sorted list, from the protein first on.
func From(sorted []int32, first int32) []int32 {
	if len(sorted) == 0 || sorted[0] >= first {
		return sorted
	}
	at, _ := slices.BinarySearch(sorted, first)
	return sorted[at:]
}

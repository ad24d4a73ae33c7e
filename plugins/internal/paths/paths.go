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

// A Fan is pairs that share a protein, with their places in the list that they came from.
type Fan struct {
	Source          int32
	Targets, Places []int32
}

// Fans groups pairs by their better-connected protein. A source is paid for
// once, and a target for every pair, so this is the cheap way round.
func Fans(network *interfaces.Sparse, pairs []interfaces.Pair) []Fan {
	start := make([]int32, network.Size()+1)
	for _, pair := range pairs {
		start[HubFirst(network, pair).A+1]++
	}
	targets, places := make([]int32, len(pairs)), make([]int32, len(pairs))
	var fans []Fan
	for x := range int32(network.Size()) {
		start[x+1] += start[x]
		if from, to := start[x], start[x+1]; from < to {
			fans = append(fans, Fan{x, targets[from:to], places[from:to]})
		}
	}
	for i, pair := range pairs {
		pair = HubFirst(network, pair)
		targets[start[pair.A]], places[start[pair.A]] = pair.B, int32(i)
		start[pair.A]++
	}
	return fans
}

// HubFirst orders a pair by falling degree, and then by position.
func HubFirst(network *interfaces.Sparse, pair interfaces.Pair) interfaces.Pair {
	if a, b := network.Degree(pair.A), network.Degree(pair.B); a > b || a == b && pair.A < pair.B {
		return pair
	}
	return interfaces.Pair{A: pair.B, B: pair.A}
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

// Package walk multiplies sparse matrices a row or an entry at a time, so that
// the product is never held.
package walk

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// A Walk is the product of its steps, from proteins to proteins. Its entry (x, y)
// sums, over all the ways from x to y, the product of the weights on the way. It
// is an [interfaces.Matrix], except that it may have a direction.
type Walk struct {
	steps   []Step
	reaches sync.Pool // of *[2]*paths.Reach
	// RowCost returns about how many arcs a row costs, and whether they are so many that rows take the last step in strips.
	RowCost func() (arcs float64, crowded bool)
}

// New returns the product of the steps.
func New(steps ...Step) *Walk {
	w, places := &Walk{steps: steps}, 0
	for _, s := range steps {
		places = max(places, s.Out.Size())
	}
	w.reaches.New = func() any { return &[2]*paths.Reach{paths.NewReach(places), paths.NewReach(places)} }
	w.RowCost = sync.OnceValues(func() (float64, bool) {
		reaches := w.reaches.Get().(*[2]*paths.Reach)
		defer w.reaches.Put(reaches)
		return paths.RowCost(w.Size(), len(w.last().Out.Index), func(x int32) int { return paths.Volume(w.last().Out, w.approach(x, reaches).Proteins) })
	})
	return w
}

// Reversed returns the walk's transpose.
func (w *Walk) Reversed() *Walk {
	back := make([]Step, len(w.steps))
	for i, s := range w.steps {
		back[len(back)-1-i] = s.Reversed()
	}
	return New(back...)
}

// Size implements [interfaces.Matrix].
func (w *Walk) Size() int { return w.steps[0].Out.Size() }

// Close implements [interfaces.Matrix].
func (w *Walk) Close() error { return nil }

// Crowded is the second result of RowCost.
func (w *Walk) Crowded() bool {
	_, crowded := w.RowCost()
	return crowded
}

// Steps returns the number of steps that move.
func (w *Walk) Steps() int {
	return len(slices.DeleteFunc(slices.Clone(w.steps), func(s Step) bool { return s.stays }))
}

func (w *Walk) last() Step { return w.steps[len(w.steps)-1] }

// approach takes all steps from x but the last, and returns one of the two reaches.
func (w *Walk) approach(x int32, reaches *[2]*paths.Reach) *paths.Reach {
	here := reaches[0]
	here.Clear()
	here.Add([]int32{x}, 1)
	for _, s := range w.steps[:len(w.steps)-1] {
		here = s.advance(here, reaches)
	}
	return here
}

// Rows takes the last step forwards, to wherever it leads.
func (w *Walk) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if w.Crowded() {
		reaches := w.reaches.Get().(*[2]*paths.Reach)
		defer w.reaches.Put(reaches)
		return paths.LastStep(ctx, block, dst, w.last().In, w.last().Out.Size(), func(x int32) *paths.Reach { return w.approach(x, reaches) })
	}
	for x := block.Start; x < block.End; x++ {
		clear(dst[(x-block.Start)*w.Size():][block.FirstColumn(x):w.Size()])
	}
	return w.AddRows(ctx, block, 1, dst)
}

// AddRows adds the block's rows, times a weight, to dst. It touches only the places that the walk leads to.
func (w *Walk) AddRows(ctx context.Context, block interfaces.Block, weight float64, dst []float64) error {
	reaches, last, n := w.reaches.Get().(*[2]*paths.Reach), w.last(), w.Size()
	defer w.reaches.Put(reaches)
	for x := block.Start; x < block.End && ctx.Err() == nil; x++ {
		row, first := dst[(x-block.Start)*n:][:n], int32(block.FirstColumn(x))
		reach := w.approach(int32(x), reaches)
		for _, p := range reach.Proteins {
			last.addEnds(row, p, first, weight*reach.Value[p])
		}
	}
	return ctx.Err()
}

// Entries takes the last step backwards from each B, or forwards if that follows
// far fewer arcs. Pairs with one A should be adjacent.
func (w *Walk) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	const forwardCost = 2 // of an arc, since its end is written and then cleared
	reaches, last := w.reaches.Get().(*[2]*paths.Reach), w.last()
	defer w.reaches.Put(reaches)
	for start, end := 0, 0; start < len(pairs) && ctx.Err() == nil; start = end {
		backward := 0
		for ; end < len(pairs) && pairs[end].A == pairs[start].A; end++ {
			backward += last.In.Degree(pairs[end].B)
		}
		reach := w.approach(pairs[start].A, reaches)
		forwards := forwardCost*len(reach.Proteins) < backward && forwardCost*paths.Volume(last.Out, reach.Proteins) < backward
		if forwards {
			slices.Sort(reach.Proteins) // both ways then add in one order, and give the same bits
			reach = last.advance(reach, reaches)
		}
		for i := start; i < end; i++ {
			if forwards {
				dst[i] = reach.Value[pairs[i].B]
			} else {
				dst[i] = last.arriving(reach, pairs[i].B)
			}
		}
	}
	return ctx.Err()
}

// ahead returns, for each step and then the end, the weight of all the ways on from each place.
func (w *Walk) ahead() [][]float64 {
	ahead := make([][]float64, len(w.steps)+1)
	ahead[len(w.steps)] = slices.Repeat([]float64{1}, w.Size())
	for i, s := range slices.Backward(w.steps) {
		ahead[i] = s.Times(ahead[i+1])
	}
	return ahead
}

// RowSums returns the sum of each protein's entries.
func (w *Walk) RowSums() []float64 { return w.ahead()[0] }

// Draw returns count pairs, drawn in proportion to the walk's entries, and the
// sum of all entries. If that is zero there are no pairs.
func (w *Walk) Draw(count int, rng *rand.Rand) (pairs []interfaces.Pair, total float64) {
	ahead := w.ahead()
	starts, total := alias.Draw(ahead[0], count, rng)
	for _, x := range starts {
		y := x
		for i, s := range w.steps {
			if s.stays {
				continue
			}
			to, weights := s.Out.Neighbors(y), s.Out.Weights(y)
			k, left := 0, rng.Float64()*ahead[i][y]
			for j := range to {
				if share := weights[j] * ahead[i+1][to[j]]; share > 0 {
					if k, left = j, left-share; left < 0 {
						break
					}
				}
			}
			y = to[k]
		}
		pairs = append(pairs, interfaces.Pair{A: x, B: y})
	}
	return pairs, total
}

// At returns the walk's entries at the places where pattern has one.
func (w *Walk) At(ctx context.Context, env interfaces.Env, pattern *interfaces.Sparse) (*interfaces.Sparse, error) {
	const rowsPerTask = 256
	values := &interfaces.Sparse{Start: pattern.Start, Index: pattern.Index, Value: make([]float64, len(pattern.Index))}
	return values, env.ParallelRanges(ctx, pattern.Size(), rowsPerTask, func(_, start, end int) error {
		reaches := w.reaches.Get().(*[2]*paths.Reach)
		defer w.reaches.Put(reaches)
		for x := int32(start); x < int32(end); x++ {
			row := w.last().advance(w.approach(x, reaches), reaches)
			for i, y := range pattern.Neighbors(x) {
				values.Weights(x)[i] = row.Value[y]
			}
		}
		return nil
	})
}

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
	// crowded reports whether rows should take the last step in strips.
	crowded func() bool
}

// New returns the product of the steps.
func New(steps ...Step) *Walk {
	w, places := &Walk{steps: steps}, 0
	for _, s := range steps {
		places = max(places, s.Out.Size())
	}
	w.reaches.New = func() any { return &[2]*paths.Reach{paths.NewReach(places), paths.NewReach(places)} }
	w.crowded = sync.OnceValue(func() bool {
		reaches := w.reaches.Get().(*[2]*paths.Reach)
		defer w.reaches.Put(reaches)
		return paths.Crowded(w.Size(), len(w.last().Out.Index), func(x int32) int { return paths.Volume(w.last().Out, w.approach(x, reaches).Proteins) })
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

func (w *Walk) last() Step { return w.steps[len(w.steps)-1] }

// approach takes all steps from x but the last, and returns one of the two reaches.
func (w *Walk) approach(x int32, reaches *[2]*paths.Reach) *paths.Reach {
	here := reaches[0]
	here.Clear()
	here.Add([]int32{x}, 1)
	for _, s := range w.steps[:len(w.steps)-1] {
		here = advance(here, s, reaches)
	}
	return here
}

// advance takes a step from one of the two reaches, and returns the other.
func advance(here *paths.Reach, s Step, reaches *[2]*paths.Reach) *paths.Reach {
	next := reaches[0]
	if next == here {
		next = reaches[1]
	}
	next.Clear()
	for _, p := range here.Proteins {
		next.AddRow(s.Out, p, here.Value[p])
	}
	return next
}

// Rows takes the last step forwards, to wherever it leads.
func (w *Walk) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	reaches, last, n := w.reaches.Get().(*[2]*paths.Reach), w.last(), w.Size()
	defer w.reaches.Put(reaches)
	if w.crowded() {
		return paths.LastStep(ctx, block, dst, last.In, last.Out.Size(), func(x int32) *paths.Reach { return w.approach(x, reaches) })
	}
	for x := block.Start; x < block.End && ctx.Err() == nil; x++ {
		row, first := dst[(x-block.Start)*n:][:n], int32(block.FirstColumn(x))
		clear(row[first:])
		reach := w.approach(int32(x), reaches)
		for _, p := range reach.Proteins {
			to := last.Out.Neighbors(p)
			weights := last.Out.Weights(p)[:len(to)]
			for i, arrived := len(to)-1, reach.Value[p]; i >= 0 && to[i] >= first; i-- {
				row[to[i]] += arrived * weights[i]
			}
		}
	}
	return ctx.Err()
}

// Entries takes the last step backwards, from each B. Pairs with one A should be adjacent.
func (w *Walk) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	reaches, last := w.reaches.Get().(*[2]*paths.Reach), w.last().In
	defer w.reaches.Put(reaches)
	var reach *paths.Reach
	for i, pair := range pairs {
		if i == 0 || pair.A != pairs[i-1].A {
			if ctx.Err() != nil {
				break
			}
			reach = w.approach(pair.A, reaches)
		}
		dst[i] = dot(last, pair.B, reach.Value)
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
			row := advance(w.approach(x, reaches), w.last(), reaches)
			for i, y := range pattern.Neighbors(x) {
				values.Weights(x)[i] = row.Value[y]
			}
		}
		return nil
	})
}

package stack

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// A walk is the product of its steps. Its entry (x, y) sums, over all the ways
// from x to y, the product of the weights on the way.
//
// Sums are taken in float64 and used as float32. So the order of their terms,
// which differs between rows and entries and between the two ends, does not show.
type walk []step

func (w walk) reversed() walk {
	back := make(walk, len(w))
	for i, s := range w {
		back[len(w)-1-i] = s.reversed()
	}
	return back
}

// walkScores gives out a walk's entries as a matrix does.
type walkScores struct {
	walk
	reaches *sync.Pool // of *[2]*paths.Reach, each as long as any step is wide
	// crowded returns the last step backwards if rows should take it in strips, or else nil.
	crowded func() *interfaces.Sparse
}

func newWalkScores(w walk, reaches *sync.Pool) walkScores {
	return walkScores{w, reaches, sync.OnceValue(func() *interfaces.Sparse {
		buffers, last := reaches.Get().(*[2]*paths.Reach), w[len(w)-1]
		defer reaches.Put(buffers)
		followed := func(x int32) (arcs int) {
			for _, p := range w[:len(w)-1].follow(x, buffers).Proteins {
				arcs += last.out.start[p+1] - last.out.start[p]
			}
			return arcs
		}
		if !paths.Crowded(last.in.rows(), len(last.in.to), followed) {
			return nil
		}
		return last.in.sparse()
	})}
}

func newReaches(size int) *sync.Pool {
	return &sync.Pool{New: func() any { return &[2]*paths.Reach{paths.NewReach(size), paths.NewReach(size)} }}
}

// follow returns row x of the walk, in one of the two reaches.
func (w walk) follow(x int32, reaches *[2]*paths.Reach) *paths.Reach {
	here, next := reaches[0], reaches[1]
	here.Clear()
	here.Add([]int32{x}, 1)
	for _, s := range w {
		next.Clear()
		for _, p := range here.Proteins {
			to, weight := s.out.from(p)
			next.AddScaled(to, weight, here.Value[p])
		}
		here, next = next, here
	}
	return here
}

// Rows takes the last step forwards, to wherever it leads.
func (w walkScores) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	reaches, last := w.reaches.Get().(*[2]*paths.Reach), w.walk[len(w.walk)-1].out
	defer w.reaches.Put(reaches)
	if back := w.crowded(); back != nil {
		return paths.LastStep(ctx, block, dst, back, last.rows(), func(x int32) *paths.Reach { return w.walk[:len(w.walk)-1].follow(x, reaches) })
	}
	for x := block.Start; x < block.End && ctx.Err() == nil; x++ {
		row, first := dst[(x-block.Start)*last.columns:][:last.columns], int32(block.FirstColumn(x))
		clear(row[first:])
		reach := w.walk[:len(w.walk)-1].follow(int32(x), reaches)
		for _, p := range reach.Proteins {
			to, weight := last.from(p)
			for i, arrived := len(to)-1, reach.Value[p]; i >= 0 && to[i] >= first; i-- {
				row[to[i]] += arrived * float64(weight[i])
			}
		}
	}
	return ctx.Err()
}

// Entries takes the last step backwards, from each B. Pairs with one A should be adjacent.
func (w walkScores) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	reaches, last := w.reaches.Get().(*[2]*paths.Reach), w.walk[len(w.walk)-1].in
	defer w.reaches.Put(reaches)
	var reach *paths.Reach
	for i, pair := range pairs {
		if i == 0 || pair.A != pairs[i-1].A {
			if ctx.Err() != nil {
				break
			}
			reach = w.walk[:len(w.walk)-1].follow(pair.A, reaches)
		}
		dst[i] = last.dot(pair.B, reach.Value)
	}
	return ctx.Err()
}

// draw returns count pairs, drawn in proportion to the walk's entries, and the
// sum of all entries. If that is zero there are no pairs.
func (w walk) draw(count int, rng *rand.Rand) (pairs []interfaces.Pair, total float64) {
	// ahead[i] is the weight of all the ways on from each place before step i.
	ahead := make([][]float64, len(w)+1)
	ahead[len(w)] = ones(w[len(w)-1].out.columns)
	for i, s := range slices.Backward(w) {
		ahead[i] = s.out.times(ahead[i+1])
	}
	starts, total := drawProteins(ahead[0], count, rng)
	for _, x := range starts {
		y := x
		for i, s := range w {
			to, weight := s.out.from(y)
			k, left := 0, rng.Float64()*ahead[i][y]
			for j := range to {
				if share := float64(weight[j]) * ahead[i+1][to[j]]; share > 0 {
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

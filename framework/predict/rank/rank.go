// Package rank finds the best new pairs of a score matrix without holding it.
package rank

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// A Ranker is a matrix that can find its best pairs where it lives, which spares
// sending every score to the host.
type Ranker interface {
	// Top returns what [Top] would, or false if it leaves that to the caller.
	Top(ctx context.Context, known *interfaces.Sparse, k int) ([]interfaces.Edge, bool, error)
}

// Top returns the k highest pairs that are not in known, best first, each with
// A < B. Equal scores are in the order of their proteins.
func Top(ctx context.Context, env interfaces.Env, m interfaces.Matrix, known *interfaces.Sparse, k int) ([]interfaces.Edge, error) {
	if ranker, ok := m.(Ranker); ok {
		if top, done, err := ranker.Top(ctx, known, k); done || err != nil {
			return top, err
		}
	}
	return scan(ctx, env, m, interfaces.Blocks(m.Size(), true), k, known.Has)
}

// TopOf is [Top] among the pairs that hold one of the proteins, which is then A.
// It reads only their rows.
func TopOf(ctx context.Context, env interfaces.Env, m interfaces.Matrix, known *interfaces.Sparse, k int, proteins []int32) ([]interfaces.Edge, error) {
	proteins = slices.Compact(slices.Sorted(slices.Values(proteins)))
	blocks := make([]interfaces.Block, len(proteins))
	for i, p := range proteins {
		blocks[i] = interfaces.Block{Start: int(p), End: int(p) + 1}
	}
	return scan(ctx, env, m, blocks, k, func(a, b int32) bool {
		_, bothAsked := slices.BinarySearch(proteins, b)
		return known.Has(a, b) || bothAsked && b < a
	})
}

func scan(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, k int, skip func(a, b int32) bool) ([]interfaces.Edge, error) {
	n := m.Size()
	m = pace.Job{Name: "ranking the pairs", Remedy: "ask for fewer with --protein or --pairs, or give it more --threads", Scores: pace.Scores(n, blocks...)}.Watch(env, m)
	keepers := slices.Repeat([]keeper{{k: k, floor: math.Inf(-1), skip: skip}}, env.Workers())
	var done atomic.Int64
	err := env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block, best := blocks[i], &keepers[worker]
		best.scores = slices.Grow(best.scores[:0], block.Len()*n)[:block.Len()*n]
		if err := m.Rows(ctx, block, best.scores); err != nil {
			return err
		}
		for a := block.Start; a < block.End; a++ {
			if err := best.offer(a, block.FirstColumn(a), best.scores[(a-block.Start)*n:][:n]); err != nil {
				return err
			}
		}
		env.Progress("ranking pairs", int(done.Add(1)), len(blocks))
		return nil
	})
	all := keeper{k: k}
	for _, best := range keepers {
		all.pairs = append(all.pairs, best.pairs...)
	}
	all.prune()
	return all.pairs, err
}

// A keeper holds the best pairs of one worker. A worker meets its pairs in
// order, so one that only equals the floor has already lost the tie.
type keeper struct {
	k      int
	floor  float64
	skip   func(a, b int32) bool
	pairs  []interfaces.Edge
	scores []float64
}

func (t *keeper) offer(a, first int, row []float64) error {
	floor := t.floor
	for offset, score := range row[first:] {
		if score <= floor && score >= -math.MaxFloat64 {
			continue
		}
		b := first + offset
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("returned %v as the score of the pair (%d, %d); scores must be finite", score, a, b)
		}
		if a == b || t.skip(int32(a), int32(b)) {
			continue
		}
		t.pairs = append(t.pairs, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: score})
		if len(t.pairs)/2 >= t.k {
			t.prune()
			floor = t.floor
		}
	}
	return nil
}

func (t *keeper) prune() {
	slices.SortFunc(t.pairs, func(x, y interfaces.Edge) int {
		return cmp.Or(cmp.Compare(y.Weight, x.Weight), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
	})
	if len(t.pairs) > t.k {
		t.pairs = t.pairs[:t.k]
		t.floor = t.pairs[t.k-1].Weight
	}
}

// Unzip returns the pairs and their scores apart.
func Unzip(edges []interfaces.Edge) ([]interfaces.Pair, []float64) {
	pairs, scores := make([]interfaces.Pair, len(edges)), make([]float64, len(edges))
	for i, edge := range edges {
		pairs[i], scores[i] = edge.Pair, edge.Weight
	}
	return pairs, scores
}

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
	return best(ctx, env, m, interfaces.Blocks(m.Size(), true), k, known.Has)
}

// rowsOf returns a block for each protein's whole row.
func rowsOf(proteins []int32) []interfaces.Block {
	blocks := make([]interfaces.Block, len(proteins))
	for i, p := range proteins {
		blocks[i] = interfaces.Block{Start: int(p), End: int(p) + 1}
	}
	return blocks
}

// best returns the k highest pairs of the blocks that are not to be skipped.
func best(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, k int, skip func(a, b int32) bool) ([]interfaces.Edge, error) {
	keepers := slices.Repeat([]keeper{newKeeper(k, skip)}, env.Workers())
	err := eachRow(ctx, env, m, blocks, func(worker, a, first int, row []float64) error { return keepers[worker].offerRow(a, first, row) })
	return merged(k, keepers...), err
}

// bestOfEach returns the k highest partners of each of the sorted proteins, which is then A.
func bestOfEach(ctx context.Context, env interfaces.Env, m interfaces.Matrix, proteins []int32, k int, skip func(a, b int32) bool) ([][]interfaces.Edge, error) {
	n, blocks := m.Size(), rowsOf(proteins)
	// For most proteins it is cheaper to score every pair once, and offer it to both.
	if len(proteins) > n/2 {
		blocks = interfaces.Blocks(n, true)
	}
	keepers := make([][]keeper, env.Workers())
	for worker := range keepers {
		keepers[worker] = slices.Repeat([]keeper{{floor: math.Inf(1)}}, n)
		for _, p := range proteins {
			keepers[worker][p] = newKeeper(k, skip)
		}
	}
	err := eachRow(ctx, env, m, blocks, func(worker, a, first int, row []float64) error {
		own := keepers[worker]
		for b := a + 1; b < n && blocks[0].Upper; b++ {
			if row[b] > own[b].floor {
				own[b].offer(b, a, row[b])
			}
		}
		return own[a].offerRow(a, first, row)
	})
	lists, ofProtein := make([][]interfaces.Edge, len(proteins)), make([]keeper, len(keepers))
	for i, p := range proteins {
		for worker := range keepers {
			ofProtein[worker] = keepers[worker][p]
		}
		lists[i] = merged(k, ofProtein...)
	}
	return lists, err
}

// eachRow visits the blocks' rows, whose values start at first. A worker gets its rows in order.
func eachRow(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, visit func(worker, a, first int, row []float64) error) error {
	n := m.Size()
	m = pace.Job{Name: "ranking the pairs", Remedy: "ask for fewer with --protein or --pairs, or give it more --threads", Scores: pace.Scores(n, blocks...)}.Watch(env, m)
	buffers := make([][]float64, env.Workers())
	var done atomic.Int64
	return env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block := blocks[i]
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		if err := m.Rows(ctx, block, buffers[worker]); err != nil {
			return err
		}
		for a := block.Start; a < block.End; a++ {
			if err := visit(worker, a, block.FirstColumn(a), buffers[worker][(a-block.Start)*n:][:n]); err != nil {
				return err
			}
		}
		env.Progress("ranking pairs", int(done.Add(1)), len(blocks))
		return nil
	})
}

// A keeper holds the best pairs that one worker has met. It meets them in order,
// so one that only equals the floor has already lost the tie.
type keeper struct {
	k     int
	floor float64
	skip  func(a, b int32) bool
	pairs []interfaces.Edge
}

func newKeeper(k int, skip func(a, b int32) bool) keeper {
	return keeper{k: k, floor: math.Inf(-1), skip: skip}
}

func (t *keeper) offerRow(a, first int, row []float64) error {
	floor := t.floor
	for offset, score := range row[first:] {
		if score <= floor && score >= -math.MaxFloat64 {
			continue
		}
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("returned %v as the score of the pair (%d, %d); scores must be finite", score, a, first+offset)
		}
		t.offer(a, first+offset, score)
		floor = t.floor
	}
	return nil
}

// offer takes a pair that is above the floor.
func (t *keeper) offer(a, b int, score float64) {
	if a == b || t.skip(int32(a), int32(b)) {
		return
	}
	t.pairs = append(t.pairs, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: score})
	if len(t.pairs)/2 >= t.k {
		t.prune()
	}
}

func (t *keeper) prune() {
	slices.SortFunc(t.pairs, bestFirst)
	if len(t.pairs) > t.k {
		t.pairs = t.pairs[:t.k]
		t.floor = t.pairs[t.k-1].Weight
	}
}

func merged(k int, keepers ...keeper) []interfaces.Edge {
	all := keeper{k: k}
	for _, own := range keepers {
		all.pairs = append(all.pairs, own.pairs...)
	}
	all.prune()
	return all.pairs
}

func bestFirst(x, y interfaces.Edge) int {
	return cmp.Or(cmp.Compare(y.Weight, x.Weight), x.Compare(y.Pair))
}

// Unzip returns the pairs and their scores apart.
func Unzip(edges []interfaces.Edge) ([]interfaces.Pair, []float64) {
	pairs, scores := make([]interfaces.Pair, len(edges)), make([]float64, len(edges))
	for i, edge := range edges {
		pairs[i], scores[i] = edge.Pair, edge.Weight
	}
	return pairs, scores
}

// Package rank finds the best new pairs of a score matrix without holding it.
package rank

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// A Ranker is a matrix that has a faster way to its best pairs than giving all its rows:
// it can rule most pairs out, or lives in another process.
type Ranker interface {
	// Top returns what [Top] would, or false if it leaves that to the caller.
	// The scores are exact, but a method whose manual says so may miss a pair.
	Top(ctx context.Context, omitted Omitted, k int) ([]interfaces.Edge, bool, error)
}

// A PartnerRanker is to [Each] what a [Ranker] is to [Top].
type PartnerRanker interface {
	Each(ctx context.Context, omitted Omitted, k int) ([][]interfaces.Edge, bool, error)
}

// Top returns the k highest pairs that are not omitted, best first, each with
// A < B. Equal scores are in the order of their proteins.
func Top(ctx context.Context, env interfaces.Env, m interfaces.Matrix, omitted Omitted, k int) ([]interfaces.Edge, error) {
	if ranker, ok := m.(Ranker); ok {
		if top, done, err := ranker.Top(ctx, omitted, k); done || err != nil {
			return top, err
		}
	}
	return Among(ctx, env, m, interfaces.Blocks(m.Size(), true), k, omitted.Has)
}

// Each returns every protein's k highest pairs that are not omitted, best first, with that protein as A.
func Each(ctx context.Context, env interfaces.Env, m interfaces.Matrix, omitted Omitted, k int) ([][]interfaces.Edge, error) {
	if ranker, ok := m.(PartnerRanker); ok {
		if lists, done, err := ranker.Each(ctx, omitted, k); done || err != nil {
			return lists, err
		}
	}
	return Partners(ctx, env, m, everyProtein(m.Size()), k, omitted.Has)
}

func everyProtein(n int) []int32 {
	proteins := make([]int32, n)
	for x := range proteins {
		proteins[x] = int32(x)
	}
	return proteins
}

// RowsOf returns a block for each protein's whole row.
func RowsOf(proteins []int32) []interfaces.Block {
	blocks := make([]interfaces.Block, len(proteins))
	for i, p := range proteins {
		blocks[i] = interfaces.Block{Start: int(p), End: int(p) + 1}
	}
	return blocks
}

// Among returns the k highest pairs of the sorted blocks that are not to be skipped.
func Among(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, k int, skip func(a, b int32) bool) ([]interfaces.Edge, error) {
	lists := slices.Repeat([]List{NewList(k)}, env.Workers())
	err := VisitRows(ctx, env, m, blocks, func(worker int, row Row) error { return row.offer(&lists[worker], skip) })
	return Merged(k, lists...), err
}

// Partners returns the k highest pairs of each of the sorted proteins, which is then A.
func Partners(ctx context.Context, env interfaces.Env, m interfaces.Matrix, proteins []int32, k int, skip func(a, b int32) bool) ([][]interfaces.Edge, error) {
	n, blocks := m.Size(), RowsOf(proteins)
	// For most proteins it is cheaper to score every pair once, and offer it to both.
	both := len(proteins) > n/2
	if both {
		blocks = interfaces.Blocks(n, true)
	}
	// The floors are copied side by side, since every score is compared with one.
	lists, floors := make([][]List, env.Workers()), make([][]float64, env.Workers())
	for worker := range lists {
		lists[worker], floors[worker] = slices.Repeat([]List{NewList(k)}, n), slices.Repeat([]float64{math.Inf(1)}, n)
		for _, p := range proteins {
			floors[worker][p] = math.Inf(-1)
		}
	}
	err := VisitRows(ctx, env, m, blocks, func(worker int, row Row) error {
		own, floor := lists[worker], floors[worker][:len(row.Scores)]
		for b := int(row.A) + 1; both && b < len(floor); b++ {
			if score := row.Scores[b]; score > floor[b] && !skip(int32(b), row.A) {
				own[b].Add(interfaces.Pair{A: int32(b), B: row.A}, score)
				floor[b] = own[b].Floor
			}
		}
		own[row.A].Floor = floor[row.A]
		return row.offer(&own[row.A], skip)
	})
	best, ofProtein := make([][]interfaces.Edge, len(proteins)), make([]List, len(lists))
	for i, p := range proteins {
		for worker := range lists {
			ofProtein[worker], lists[worker][p] = lists[worker][p], List{}
		}
		best[i] = slices.Clone(Merged(k, ofProtein...))
	}
	return best, err
}

// A Row is the scores of the protein A with all proteins. Those before First are not set.
type Row struct {
	A      int32
	First  int
	Scores []float64
}

// VisitRows visits the blocks' rows, and says early if that will take long. A worker gets its rows in order.
func VisitRows(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, visit func(worker int, row Row) error) error {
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
			if err := visit(worker, Row{int32(a), block.FirstColumn(a), buffers[worker][(a-block.Start)*n:][:n]}); err != nil {
				return err
			}
		}
		env.Progress("ranking pairs", int(done.Add(1)), len(blocks))
		return nil
	})
}

// offer adds the row's pairs to a list. That meets them in order, so one that only equals its floor has lost the tie.
func (r Row) offer(list *List, skip func(a, b int32) bool) error {
	floor := list.Floor
	for offset, score := range r.Scores[r.First:] {
		if score <= floor && score >= -math.MaxFloat64 {
			continue
		}
		b := int32(r.First + offset)
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("returned %v as the score of the pair (%d, %d); scores must be finite", score, r.A, b)
		}
		if b != r.A && !skip(r.A, b) {
			list.Add(interfaces.Pair{A: r.A, B: b}, score)
			floor = list.Floor
		}
	}
	return nil
}

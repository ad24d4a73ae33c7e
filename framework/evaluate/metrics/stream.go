package metrics

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
)

// keptScores is how many scores (360 MB) are kept between the two passes. Up to
// about 9,500 proteins, no row is computed twice.
const keptScores = 45_000_000

// ScoresRead returns about how many scores [Links] asks of a matrix of size n.
func ScoresRead(n int) float64 {
	pairs := float64(n) * float64(n+1) / 2
	return pairs + max(0, pairs-keptScores)
}

// A rowStream goes over the rows of a matrix above the diagonal, more than once.
type rowStream struct {
	env     interfaces.Env
	scores  interfaces.Matrix
	blocks  []interfaces.Block
	buffers [][]float64 // one a worker
	kept    [][]float64 // one a row; nil until it is known, and before keepFrom
	// keepFrom is the first block that is kept.
	keepFrom int
}

func newRowStream(env interfaces.Env, scores interfaces.Matrix, budget int) *rowStream {
	n := scores.Size()
	s := &rowStream{
		env: env, scores: scores, blocks: interfaces.Blocks(n, true),
		buffers: make([][]float64, env.Workers()), kept: make([][]float64, n),
	}
	// The last rows are the shortest, so most of them fit.
	for s.keepFrom < len(s.blocks) {
		if rows := n - s.blocks[s.keepFrom].Start; rows*(rows-1)/2 <= budget {
			break
		}
		s.keepFrom++
	}
	return s
}

// each calls visit with every row a, where tail[i] is the score of (a, a+1+i).
func (s *rowStream) each(ctx context.Context, stage string, visit func(worker int, a int32, tail []float64)) error {
	var done atomic.Int64
	return s.env.Parallel(ctx, len(s.blocks), func(worker, i int) error {
		tails, err := s.tails(ctx, worker, i)
		if err != nil {
			return err
		}
		for k, tail := range tails {
			visit(worker, int32(s.blocks[i].Start+k), tail)
		}
		s.env.Progress(stage, int(done.Add(1)), len(s.blocks))
		return nil
	})
}

func (s *rowStream) tails(ctx context.Context, worker, i int) ([][]float64, error) {
	block, n := s.blocks[i], s.scores.Size()
	if s.kept[block.Start] != nil {
		return s.kept[block.Start:block.End], nil
	}
	if s.buffers[worker] == nil {
		s.buffers[worker] = make([]float64, s.blocks[0].Len()*n)
	}
	buffer := s.buffers[worker][:block.Len()*n]
	if err := s.scores.Rows(ctx, block, buffer); err != nil {
		return nil, err
	}
	tails := make([][]float64, block.Len())
	for k := range tails {
		a := block.Start + k
		tails[k] = buffer[k*n+a+1 : (k+1)*n]
		if at := slices.IndexFunc(tails[k], func(x float64) bool { return math.IsNaN(0 * x) }); at >= 0 {
			return nil, fmt.Errorf("the score in row %d, column %d is %v; scores must be finite", a, a+1+at, tails[k][at])
		}
		if i >= s.keepFrom {
			s.kept[a] = slices.Clone(tails[k])
		}
	}
	return tails, nil
}

// scoreEdges returns the edges in order, with their scores as weights.
func (s *rowStream) scoreEdges(ctx context.Context, edges *interfaces.Sparse) ([]interfaces.Edge, error) {
	scored := interfaces.Sparse{Start: edges.Start, Index: edges.Index, Value: make([]float64, len(edges.Index))}
	err := s.each(ctx, "scoring pairs", func(_ int, a int32, tail []float64) {
		for k, b := range edges.Neighbors(a) {
			if b > a {
				scored.Weights(a)[k] = tail[b-a-1]
			}
		}
	})
	return slices.Collect(scored.Edges()), err
}

// countNegatives ranks the candidates that are no test edge, apart by their
// number of unseen proteins. It counts in integers, which add up the same in any order.
func countNegatives(ctx context.Context, rows *rowStream, held HeldOut, steps *ladder) ([3]ranking, error) {
	groups := held.Groups()
	tallies := make([][3]ranking, rows.env.Workers())
	for worker := range tallies {
		for unseen := held.LeastUnseen; unseen <= held.mostUnseen(); unseen++ {
			tallies[worker][unseen] = make(ranking, steps.levels())
		}
	}
	known := held.interactions()
	err := rows.each(ctx, "ranking pairs", func(worker int, a int32, tail []float64) {
		if !held.Candidate[a] {
			return
		}
		for g, members := range groups {
			if tally := tallies[worker][held.Group(a)+g]; tally != nil {
				tally.count(steps, held.Degree, a, after(members, a), tail)
			}
		}
		// Taking the few edges back out is cheaper than looking out for them.
		for _, edges := range known {
			for _, b := range after(edges.Neighbors(a), a) {
				if tally := tallies[worker][held.UnseenIn(interfaces.Pair{A: a, B: b})]; tally != nil && held.Candidate[b] {
					at := &tally[steps.level(tail[b-a-1])]
					at.negatives--
					at.weight -= int64(held.Degree[a] * held.Degree[b])
				}
			}
		}
	})
	for _, other := range tallies[1:] {
		for unseen, tally := range other {
			tallies[0][unseen].add(tally)
		}
	}
	return tallies[0], err
}

func after(sorted []int32, a int32) []int32 {
	first, _ := slices.BinarySearch(sorted, a+1)
	return sorted[first:]
}

// count enters the pairs of a with each of columns as negatives. Placing many
// scores before counting any lets the processor overlap their look-ups.
func (r ranking) count(steps *ladder, degree []int, a int32, columns []int32, tail []float64) {
	var levels [256]int
	for some := range slices.Chunk(columns, len(levels)) {
		previous, at := math.NaN(), 0
		for i, b := range some {
			// Sparse kernels give long runs of one score.
			if score := tail[b-a-1]; score != previous {
				previous, at = score, steps.level(score)
			}
			levels[i] = at
		}
		own := degree[a]
		for i, b := range some {
			r[levels[i]].negatives++
			r[levels[i]].weight += int64(own * degree[b])
		}
	}
}

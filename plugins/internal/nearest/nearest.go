// Package nearest finds each protein's nearest neighbours: the other proteins
// that are most like it. They are a [walk.Step] from each protein to its own.
package nearest

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Count is how many nearest neighbours a protein keeps. Longer lists predict no better.
const Count = 32

// Promiscuous is the degree from which a protein says little about others, as a
// shared partner or as a neighbour, and would make the work quadratic.
const Promiscuous = 1000

// Quiet is env for the small stages that a larger one reports for.
func Quiet(env interfaces.Env) interfaces.Env {
	env.Sink = nil
	return env
}

// BySpread links each of n proteins to the count others that spread gives the highest values.
func BySpread(ctx context.Context, env interfaces.Env, n, count int, spread func(x int32, reach *paths.Reach)) (walk.Step, error) {
	type tools struct {
		reach *paths.Reach
		list  *list
	}
	newTools := func() tools { return tools{paths.NewReach(n), new(list)} }
	rows, err := graph.Map(ctx, Quiet(env), "", n, newTools, func(t tools, x int) []walk.Entry {
		t.reach.Clear()
		spread(int32(x), t.reach)
		t.list.reset(int32(x), count)
		for _, v := range t.reach.Proteins {
			if value := float32(t.reach.Value[v]); value >= t.list.kept.Bar() {
				t.list.offer(v, value)
			}
		}
		return t.list.best()
	})
	return walk.OfRows(rows, n), err
}

// ByKernel links each protein to those that a kernel scores highest with it. The
// weight is the square of the score's excess over the row's mean, and at most 1.
// Only the [Compared] best-connected proteins get neighbours.
func ByKernel(ctx context.Context, env interfaces.Env, stage string, kernel interfaces.Matrix, network *interfaces.Sparse) (walk.Step, error) {
	n, blocks := network.Size(), rowsToCompare(network)
	rows, buffers := make([][]walk.Entry, n), make([][]float64, env.Workers())
	var done atomic.Int64
	err := env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block := blocks[i]
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		if err := kernel.Rows(ctx, block, buffers[worker]); err != nil {
			return err
		}
		var best list
		for x := block.Start; x < block.End; x++ {
			row := buffers[worker][(x-block.Start)*n:][:n]
			row[x] = 0
			mean := floats.Sum(row) / float64(max(n-1, 1))
			mean += 1e-9 * math.Abs(mean) // so that rounding lifts no constant row above its mean
			best.reset(int32(x), Count)
			for y, score := range row {
				if excess := float32(score - mean); excess >= best.kept.Bar() {
					best.offer(int32(y), excess)
				}
			}
			rows[x] = best.best()
		}
		env.Progress(stage, int(done.Add(1)), len(blocks))
		return nil
	})
	alike := walk.OfRows(rows, n)
	if err != nil || len(alike.Out.Value) == 0 {
		return alike, err
	}
	largest := min(slices.Max(alike.Out.Value), math.MaxFloat32)
	return alike.Reweighted(func(_, _ int32, excess float64) float64 {
		share := min(excess/largest, 1)
		return share * share
	}), nil
}

// Compared is how many of a kernel's n rows [ByKernel] searches: all, unless the network is huge.
func Compared(n int) int {
	const mostScores = 1 << 30
	return min(n, mostScores/n)
}

func rowsToCompare(network *interfaces.Sparse) []interfaces.Block {
	n := network.Size()
	if Compared(n) == n {
		return interfaces.Blocks(n, false)
	}
	var blocks []interfaces.Block
	for _, x := range graph.StrongestFirst(graph.Unweighted(network))[:Compared(n)] {
		blocks = append(blocks, interfaces.Block{Start: int(x), End: int(x) + 1})
	}
	return blocks
}

// TypicalDegree returns about the geometric mean of the degrees of each protein's neighbours.
func TypicalDegree(neighbors walk.Step, network *interfaces.Sparse) []float64 {
	const doubt = 0.01 // neighbours that weigh less than this together say little
	typical := neighbors.Times(paths.ByDegree(network, math.Log1p))
	for x, sum := range neighbors.RowSums() {
		typical[x] = math.Expm1(typical[x] / (sum + doubt))
	}
	return typical
}

// Explain returns the columns like_a and like_b: the partner of B that is most
// like A, and the reverse. The first kind of neighbours that knows one counts.
func Explain(data *interfaces.Dataset, pairs []interfaces.Pair, kinds ...walk.Step) interfaces.Table {
	thatBinds := func(x, y int32) (name string) {
		for i := 0; i < len(kinds) && name == ""; i++ {
			best, weights := 0.0, kinds[i].Out.Weights(x)
			for k, v := range kinds[i].Out.Neighbors(x) {
				if weights[k] > best && data.Network.Has(y, v) {
					best, name = weights[k], data.Proteins[v]
				}
			}
		}
		return name
	}
	return interfaces.Table{
		interfaces.ColumnOf("like_a", pairs, func(p interfaces.Pair) string { return thatBinds(p.A, p.B) }),
		interfaces.ColumnOf("like_b", pairs, func(p interfaces.Pair) string { return thatBinds(p.B, p.A) }),
	}
}

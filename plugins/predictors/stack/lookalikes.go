package stack

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// lookalikeCount is how many of the proteins most like it a protein keeps.
// Longer lists predict no better.
const lookalikeCount = 32

// promiscuous is the degree from which a protein says little about others, as a
// shared partner or as a lookalike, and would make the work quadratic.
const promiscuous = 1000

// quiet is env for the small stages that a larger one reports for.
func quiet(env interfaces.Env) interfaces.Env {
	env.Sink = nil
	return env
}

// lookalikesByPartners links each protein to those with the most similar
// partners. The weight is the squared cosine of the two sets, in which a partner
// counts 1/√k, shrunk so that one shared partner is not yet a perfect match.
func lookalikesByPartners(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (arcs, error) {
	// Every set is taken to have this many more partners, which are not shared.
	const shrinkage = 3
	n := network.Size()
	worth := paths.ByDegree(network, func(k float64) float64 { return 1 / math.Sqrt(k) })
	lengths := edgesOf(network).times(worth)
	unseen := shrinkage * floats.Sum(lengths) / float64(max(len(network.Index), 1))
	inverse := make([]float64, n)
	for v, length := range lengths {
		if network.Degree(int32(v)) < promiscuous {
			inverse[v] = 1 / (length + unseen)
		}
	}
	return strongest(ctx, env, n, lookalikeCount, func(x int32, reach *paths.Reach) {
		for _, u := range network.Neighbors(x) {
			if network.Degree(u) < promiscuous {
				reach.Add(network.Neighbors(u), worth[u])
			}
		}
		own := 1 / (lengths[x] + unseen)
		for _, v := range reach.Proteins {
			reach.Value[v] *= reach.Value[v] * own * inverse[v]
		}
	})
}

// strongest links each protein to the count others that spread gives the highest values.
func strongest(ctx context.Context, env interfaces.Env, n, count int, spread func(x int32, reach *paths.Reach)) (arcs, error) {
	type tools struct {
		reach *paths.Reach
		list  *lookalikeList
	}
	newTools := func() tools { return tools{paths.NewReach(n), new(lookalikeList)} }
	rows, err := graph.Map(ctx, quiet(env), "", n, newTools, func(t tools, x int) []arc {
		t.reach.Clear()
		spread(int32(x), t.reach)
		t.list.reset(int32(x), count)
		for _, v := range t.reach.Proteins {
			t.list.offer(v, float32(t.reach.Value[v]))
		}
		return t.list.best()
	})
	return arcsOf(rows, n), err
}

// regressOnLookalikes weights each protein's lookalikes so that their partners
// add up to its own, by ridge regression without negative weights. Lookalikes
// that tell the same story then share one vote (as in SLIM, Ning and Karypis 2011).
func regressOnLookalikes(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, lookalikes arcs) (arcs, error) {
	const sweeps, ridge = 2, 20 // the penalty is worth this many partners
	n := network.Size()
	worth := paths.ByDegree(network, func(k float64) float64 { return 1 / math.Sqrt(k) })
	lengths := edgesOf(network).times(worth)
	rows, err := graph.Map(ctx, quiet(env), "", n, func() []float64 { return make([]float64, n) }, func(residual []float64, i int) []arc {
		x := int32(i)
		alike, _ := lookalikes.from(x)
		for _, u := range network.Neighbors(x) {
			residual[u] = worth[u]
		}
		row := make([]arc, len(alike))
		for range sweeps {
			for j, v := range alike {
				var fit float64
				residual[x] = 0 // x is not expected to be its own partner
				for _, u := range network.Neighbors(v) {
					fit += residual[u]
				}
				old := float64(row[j].weight)
				row[j] = arc{v, float32(max(0, fit/lengths[v]+old) / (1 + ridge/float64(network.Degree(v))))}
				if change := float64(row[j].weight) - old; change != 0 {
					for _, u := range network.Neighbors(v) {
						residual[u] -= change * worth[u]
					}
				}
			}
		}
		for _, v := range append(alike[:len(alike):len(alike)], x) {
			for _, u := range network.Neighbors(v) {
				residual[u] = 0
			}
		}
		return row
	})
	return arcsOf(rows, n), err
}

// lookalikesByKernel links each protein to those that a kernel scores highest
// with it. The weight is the square of the score's excess over the row's mean,
// and at most 1.
func lookalikesByKernel(ctx context.Context, env interfaces.Env, stage string, kernel column, network *interfaces.Sparse) (arcs, error) {
	n, blocks := network.Size(), rowsToCompare(network)
	rows, buffers := make([][]arc, n), make([][]float64, env.Workers())
	var done atomic.Int64
	err := env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block := blocks[i]
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		if err := kernel.Rows(ctx, block, buffers[worker]); err != nil {
			return err
		}
		var list lookalikeList
		for x := block.Start; x < block.End; x++ {
			row := buffers[worker][(x-block.Start)*n:][:n]
			row[x] = 0
			mean := floats.Sum(row) / float64(max(n-1, 1))
			mean += 1e-9 * math.Abs(mean) // so that rounding lifts no constant row above its mean
			list.reset(int32(x), lookalikeCount)
			for y, score := range row {
				list.offer(int32(y), float32(score-mean))
			}
			rows[x] = list.best()
		}
		env.Progress(stage, int(done.Add(1)), len(blocks))
		return nil
	})
	alike := arcsOf(rows, n)
	if err != nil || len(alike.to) == 0 {
		return alike, err
	}
	largest := min(slices.Max(alike.weight), math.MaxFloat32)
	return alike.reweighted(func(_, _ int32, excess float32) float32 {
		share := min(excess/largest, 1)
		return share * share
	}), nil
}

// comparedRows is how many rows of a kernel are searched for lookalikes: all,
// unless the network is huge.
func comparedRows(n int) int {
	const mostScores = 1 << 30
	return min(n, mostScores/n)
}

// rowsToCompare returns the rows of the best-connected proteins.
func rowsToCompare(network *interfaces.Sparse) []interfaces.Block {
	n := network.Size()
	if comparedRows(n) == n {
		return interfaces.Blocks(n, false)
	}
	blocks := make([]interfaces.Block, n)
	for x := range blocks {
		blocks[x] = interfaces.Block{Start: x, End: x + 1}
	}
	slices.SortStableFunc(blocks, func(a, b interfaces.Block) int {
		return cmp.Compare(network.Degree(int32(b.Start)), network.Degree(int32(a.Start)))
	})
	return blocks[:comparedRows(n)]
}

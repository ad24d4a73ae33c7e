package stack

import (
	"cmp"
	"context"
	"math"
	"math/bits"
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

// A shortlist keeps the best of the arcs that it is offered. Ties are broken by
// a hash, so that no part of the alphabet is preferred.
type shortlist struct {
	owner int32
	keys  []uint64 // the weight's bits, then the scrambled target
	bar   float32  // what an offer must reach
}

// Multiplying by one of these undoes multiplying by the other.
const scramble, unscramble = 0x9e3779b1, 0x0e8b2f51

func (s *shortlist) reset(owner int32) {
	s.owner, s.keys, s.bar = owner, s.keys[:0], math.SmallestNonzeroFloat32
}

func (s *shortlist) offer(to int32, weight float32) {
	if weight >= s.bar {
		s.admit(to, weight)
	}
}

func (s *shortlist) admit(to int32, weight float32) {
	if to == s.owner {
		return
	}
	s.keys = append(s.keys, uint64(math.Float32bits(weight))<<32|uint64(uint32(to-s.owner)*scramble))
	if len(s.keys) == 3*lookalikeCount {
		s.trim()
	}
}

// trim keeps the best keys, by quickselect.
func (s *shortlist) trim() {
	keys, last := s.keys, lookalikeCount-1
	if len(keys) <= lookalikeCount {
		return
	}
	for low, high := 0, len(keys)-1; low < high; {
		keys[last], keys[high] = keys[high], keys[last]
		pivot, better := keys[high], low
		for i := low; i < high; i++ {
			key := keys[i]
			keys[i], keys[better] = keys[better], key
			_, wins := bits.Sub64(pivot, key, 0)
			better += int(wins)
		}
		keys[better], keys[high] = pivot, keys[better]
		if better <= last {
			low = better + 1
		}
		if better >= last {
			high = better - 1
		}
	}
	s.keys, s.bar = keys[:lookalikeCount], math.Float32frombits(uint32(keys[last]>>32))
}

// best returns the arcs that were kept, sorted by target.
func (s *shortlist) best() []arc {
	s.trim()
	for i, key := range s.keys {
		s.keys[i] = uint64(uint32(key)*unscramble+uint32(s.owner))<<32 | key>>32
	}
	slices.Sort(s.keys)
	kept := make([]arc, len(s.keys))
	for i, key := range s.keys {
		kept[i] = arc{int32(key >> 32), math.Float32frombits(uint32(key))}
	}
	return kept
}

// quiet is env for the small stages that a larger one reports for.
func quiet(env interfaces.Env) interfaces.Env {
	env.Sink = nil
	return env
}

// lookalikesByPartners links each protein to those with the most similar
// partners. The weight is the squared cosine of the two sets, in which a partner
// counts 1/√k, shrunk so that one shared partner is not yet a perfect match.
func lookalikesByPartners(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (arcs, error) {
	// Sharing a partner that has this many says little, and takes long to list.
	const promiscuous = 1000
	// Every set is taken to have this many more partners, which are not shared.
	const shrinkage = 3
	n := network.Size()
	worth := paths.ByDegree(network, func(k float64) float64 { return 1 / math.Sqrt(k) })
	lengths := edgesOf(network).times(worth)
	unseen := shrinkage * floats.Sum(lengths) / float64(max(len(network.Index), 1))
	inverse := make([]float64, n)
	for x, length := range lengths {
		inverse[x] = 1 / (length + unseen)
	}
	type tools struct {
		*paths.Reach
		*shortlist
	}
	rows, err := graph.Map(ctx, quiet(env), "", n, func() tools { return tools{paths.NewReach(n), &shortlist{}} }, func(t tools, x int) []arc {
		t.Clear()
		for _, u := range network.Neighbors(int32(x)) {
			if network.Degree(u) < promiscuous {
				t.Add(network.Neighbors(u), worth[u])
			}
		}
		t.reset(int32(x))
		for _, v := range t.Proteins {
			t.offer(v, float32(t.Value[v]*t.Value[v]*inverse[x]*inverse[v]))
		}
		return t.best()
	})
	return arcsOf(rows, n), err
}

// regressOnLookalikes weights each protein's lookalikes so that their partners
// add up to its own, by ridge regression without negative weights. Lookalikes
// that tell the same story then share one vote (as in SLIM, Ning and Karypis 2011).
func regressOnLookalikes(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, lookalikes arcs) (arcs, error) {
	const sweeps = 2
	const ridge = 20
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
// and at most 1. It reads the given rows only.
func lookalikesByKernel(ctx context.Context, env interfaces.Env, stage string, kernel interfaces.Matrix, blocks []interfaces.Block) (arcs, error) {
	n := kernel.Size()
	rows, buffers := make([][]arc, n), make([][]float64, env.Workers())
	var done atomic.Int64
	err := env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block := blocks[i]
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		if err := kernel.Rows(ctx, block, buffers[worker]); err != nil {
			return err
		}
		var list shortlist
		for x := block.Start; x < block.End; x++ {
			row := buffers[worker][(x-block.Start)*n:][:n]
			row[x] = 0
			mean := floats.Sum(row) / float64(max(n-1, 1))
			mean += 1e-9 * math.Abs(mean) // so that rounding lifts no constant row above its mean
			list.reset(int32(x))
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

// rowsToCompare returns all rows of a kernel, or on a huge network those of the
// best-connected proteins, and how many rows that is.
func rowsToCompare(network *interfaces.Sparse) ([]interfaces.Block, int) {
	const mostScores = 1 << 30
	n := network.Size()
	if n*n <= mostScores {
		return interfaces.Blocks(n, false), n
	}
	blocks := make([]interfaces.Block, n)
	for x := range blocks {
		blocks[x] = interfaces.Block{Start: x, End: x + 1}
	}
	slices.SortStableFunc(blocks, func(a, b interfaces.Block) int {
		return cmp.Compare(network.Degree(int32(b.Start)), network.Degree(int32(a.Start)))
	})
	return blocks[:mostScores/n], mostScores / n
}

package stack

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// The best pairs of a large network are a tiny share of all, and the kernels' hard
// walks, which cost a thirtieth of the model, lead to them. So Top scores a sample
// of all pairs, sees how weakly the walks reach the best of those, and then scores
// only the pairs that they reach at least a fraction as strongly.
const (
	// fewestPairs is where that starts to save more than a moment.
	fewestPairs = 8 << 20
	// One strip of stripRows rows in every sampleEvery is the sample.
	stripRows, sampleEvery = 12, 32
	// The sample's best are at least fewestWitnesses pairs, and stand for a list depth times as long as is asked for.
	fewestWitnesses, depth = 128, 4
	// margin is the fraction.
	margin = 0.5
	// Beyond this share or number of pairs, scoring all by rows is cheaper.
	mostShare, mostCandidates = 0.05, 1 << 24
)

// Top returns the k best pairs that are not known, or false if all pairs should be scanned for them.
func (s *scores) Top(ctx context.Context, known *interfaces.Sparse, k int) ([]interfaces.Edge, bool, error) {
	n, reach := s.Size(), newReach(s.table)
	pairs := float64(n) * float64(n-1) / 2
	if s.exhaustive || pairs < fewestPairs || len(reach.walks) == 0 || float64(k)*depth > mostShare*pairs {
		return nil, false, nil
	}
	var strips, sample []interfaces.Block
	for start := 0; start < n; start += stripRows {
		if strips = append(strips, interfaces.Block{Start: start, End: min(start+stripRows, n), Upper: true}); len(strips)%sampleEvery == sampleEvery/2 {
			sample = append(sample, strips[len(strips)-1])
		}
	}
	bar, err := s.leastReach(ctx, reach, sample, known, max(fewestWitnesses, k*depth/sampleEvery))
	if err != nil || bar == 0 {
		return nil, false, err
	}
	candidates, err := newPairs(ctx, s.env, reach, sample, known, margin*bar, math.MaxInt)
	if err != nil || float64(len(candidates))*sampleEvery > min(mostShare*pairs, mostCandidates) {
		return nil, false, err
	}
	if candidates, err = newPairs(ctx, s.env, reach, strips, known, margin*bar, math.MaxInt); err != nil || len(candidates) < k {
		return nil, false, err
	}
	err = s.rescore(ctx, s, candidates)
	return best(candidates, k), true, err
}

// leastReach returns the weakest reach among the count best pairs of the blocks.
func (s *scores) leastReach(ctx context.Context, reach reach, blocks []interfaces.Block, known *interfaces.Sparse, count int) (float64, error) {
	witnesses, err := newPairs(ctx, s.env, s, blocks, known, math.Inf(-1), count)
	if witnesses = best(witnesses, count); err != nil || len(witnesses) == 0 {
		return 0, err
	}
	err = s.rescore(ctx, reach, witnesses)
	return best(witnesses, count)[len(witnesses)-1].Weight, err
}

// newPairs returns the blocks' pairs that are not known and score at least least, and of one block no more than most.
func newPairs(
	ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, known *interfaces.Sparse, least float64, most int,
) ([]interfaces.Edge, error) {
	n, found, buffers := m.Size(), make([][]interfaces.Edge, len(blocks)), make([][]float64, env.Workers())
	err := env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block, floor := blocks[i], least
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		err := m.Rows(ctx, block, buffers[worker])
		for a := block.Start; a < block.End; a++ {
			for b, row := a+1, buffers[worker][(a-block.Start)*n:][:n]; b < n; b++ {
				if row[b] >= floor && !known.Has(int32(a), int32(b)) {
					found[i] = append(found[i], interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: row[b]})
				}
			}
			if len(found[i]) > most {
				found[i] = slices.Clone(best(found[i], most))
				floor = found[i][most-1].Weight
			}
		}
		return err
	})
	return slices.Concat(found...), err
}

// rescore replaces the edges' weights by their scores in m.
func (s *scores) rescore(ctx context.Context, m interfaces.Matrix, edges []interfaces.Edge) error {
	pairs := make([]interfaces.Pair, len(edges))
	for i, e := range edges {
		pairs[i] = e.Pair
	}
	scores, err := features.Entries(ctx, s.env, m, s.data.Network, pairs)
	for i, score := range scores {
		edges[i].Weight = score
	}
	return err
}

// best sorts the edges, and returns the first count. Equal scores are in the order of their proteins.
func best(edges []interfaces.Edge, count int) []interfaces.Edge {
	slices.SortFunc(edges, func(a, b interfaces.Edge) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), a.Compare(b.Pair)) })
	return edges[:min(len(edges), count)]
}

// A reach is the sum of the hard walks, both ways round, each scaled to add up to 1.
type reach struct {
	interfaces.Matrix
	walks []interfaces.Matrix
}

func newReach(table *features.Table) reach {
	var r reach
	var scales []float64
	for _, hard := range table.HardWalks() {
		total := floats.Sum(hard.RowSums())
		if total == 0 {
			continue
		}
		if r.walks, scales = append(r.walks, hard.Walk), append(scales, 1/total); hard.Forward != hard.Backward {
			r.walks, scales = append(r.walks, hard.Reversed()), append(scales, 1/total)
		}
	}
	r.Matrix = features.WeightedSum(table.Network().Size(), r.walks, scales)
	return r
}

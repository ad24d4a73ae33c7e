package stack

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/bestpairs"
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
	candidates, err := bestpairs.Scan(ctx, s.env, reach, sample, known, margin*bar, math.MaxInt)
	if err != nil || float64(len(candidates))*sampleEvery > min(mostShare*pairs, mostCandidates) {
		return nil, false, err
	}
	if candidates, err = bestpairs.Scan(ctx, s.env, reach, strips, known, margin*bar, math.MaxInt); err != nil || len(candidates) < k {
		return nil, false, err
	}
	err = bestpairs.Rescore(ctx, s.env, s, s.data.Network, candidates)
	return bestpairs.First(candidates, k), true, err
}

// leastReach returns the weakest reach among the count best pairs of the blocks.
func (s *scores) leastReach(ctx context.Context, reach reach, blocks []interfaces.Block, known *interfaces.Sparse, count int) (float64, error) {
	witnesses, err := bestpairs.Scan(ctx, s.env, s, blocks, known, math.Inf(-1), count)
	if err != nil || len(witnesses) == 0 {
		return 0, err
	}
	err = bestpairs.Rescore(ctx, s.env, reach, s.data.Network, witnesses)
	return bestpairs.First(witnesses, count)[len(witnesses)-1].Weight, err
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

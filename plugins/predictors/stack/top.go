package stack

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
)

// The best pairs of a large network are a tiny share of all, and are either a hub's or joined by
// paths and votes. So Top scores a sample of all pairs, plans how many hubs and how weak a reach it takes
// to find the best of those (plan.go), and then ranks only such pairs (pruned.go).
const (
	// fewestPairs is where that starts to save more than a moment.
	fewestPairs = 8 << 20
	// The sample is one strip of stripRows rows in every sampleEvery, or fewer if those hold over mostSampled pairs.
	stripRows, sampleEvery, mostSampled = 12, 32, 1 << 28
	// The sample's best are at least fewestWitnesses pairs, and stand for a list depth times as long as is asked for.
	fewestWitnesses, depth = 128, 4
	// The search takes margin times the candidates that the witnesses need, and at least leastPerWanted for each pair of the list.
	margin, leastPerWanted = 3, 16
)

// Top implements [rank.Ranker].
func (s *scores) Top(ctx context.Context, known *interfaces.Sparse, k int) ([]interfaces.Edge, bool, error) {
	n, pairs := s.Size(), pairCount(s.Size())
	if s.exhaustive || pairs < fewestPairs || float64(k)*leastPerWanted*lonePairCost > pairs/2 {
		return nil, false, nil
	}
	reach, ok := newReach(s.table, known)
	if !ok {
		return nil, false, nil
	}
	var sample []interfaces.Block
	every := max(sampleEvery, int(pairs/mostSampled))
	for start := every / 2 * stripRows; start < n; start += every * stripRows {
		sample = append(sample, interfaces.Block{Start: start, End: min(start+stripRows, n), Upper: true})
	}
	best, err := rank.Among(ctx, nearest.Quiet(s.env), s, sample, max(fewestWitnesses, k*depth/every), known.Has)
	if err != nil {
		return nil, false, err
	}
	counts, err := s.countByReach(ctx, reach, sample, every)
	if err != nil {
		return nil, false, err
	}
	wanted, _ := rank.Unzip(best)
	strengths, err := features.Entries(ctx, s.env, reach, s.data.Network, wanted)
	witnesses := make([]witness, len(wanted))
	for i, strength := range strengths {
		witnesses[i] = witness{wanted[i], counts[binOf(strength)]}
	}
	plan, ok := cheapestPlan(s.data.Network, witnesses, 0, func(needed float64) float64 { return max(margin*needed, leastPerWanted*float64(k)) })
	if err != nil || !ok {
		return nil, false, err
	}
	candidates, err := s.prune(ctx, reach, slices.Repeat([]float32{counts.bar(plan.candidates)}, n), plan.hubs)
	if err != nil {
		return nil, false, err
	}
	best, err = rank.Top(ctx, s.env, candidates, known, k)
	return best, isScored(best), err
}

// isScored reports whether there were enough candidates to fill a list, which is best first.
func isScored(list []interfaces.Edge) bool {
	return len(list) == 0 || list[len(list)-1].Weight > ruledOut
}

// binShift drops the last bits of a float32, which leaves 16 bins for each doubling.
const binShift = 19

func binOf(strength float64) int { return int(math.Float32bits(float32(strength)) >> binShift) }

// reachCounts has, for each bin, about how many pairs are reached at least that strongly.
type reachCounts []float64

// countByReach counts in a sample of which each pair stands for so many.
func (s *scores) countByReach(ctx context.Context, reach reach, sample []interfaces.Block, standsFor int) (reachCounts, error) {
	const bins = 1 << (31 - binShift)
	own := make([][bins]int, s.env.Workers())
	err := rank.VisitRows(ctx, nearest.Quiet(s.env), reach, sample, func(worker int, row rank.Row) error {
		for _, strength := range row.Scores[row.First:] {
			if strength > 0 {
				own[worker][binOf(strength)]++
			}
		}
		return nil
	})
	counts := make(reachCounts, bins+1)
	for bin := bins - 1; bin > 0; bin-- {
		counts[bin] = counts[bin+1]
		for worker := range own {
			counts[bin] += float64(own[worker][bin] * standsFor)
		}
	}
	counts[0] = math.Inf(1)
	return counts, err
}

// bar returns the highest reach that so many pairs have, or else one that all reached pairs have.
func (c reachCounts) bar(pairs float64) float32 {
	bin := len(c) - 1
	for bin > 1 && c[bin] < pairs {
		bin--
	}
	return math.Float32frombits(uint32(bin) << binShift)
}

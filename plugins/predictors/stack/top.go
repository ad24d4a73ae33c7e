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
func (s *scores) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	n, pairs := s.Size(), pairCount(s.Size())
	if s.exhaustive || pairs < fewestPairs || float64(k)*leastPerWanted*lonePairCost > pairs/2 {
		return nil, false, nil
	}
	reaches := reaches(s.table, omitted)
	if reaches == nil {
		return nil, false, nil
	}
	var sample []interfaces.Block
	every := max(sampleEvery, int(pairs/mostSampled))
	for start := every / 2 * stripRows; start < n; start += every * stripRows {
		sample = append(sample, interfaces.Block{Start: start, End: min(start+stripRows, n), Upper: true})
	}
	witnesses := max(fewestWitnesses, k*depth/every)
	best, err := rank.Among(ctx, nearest.Quiet(s.env), s, sample, witnesses, omitted.Has)
	if err != nil || len(best) < witnesses {
		return nil, false, err
	}
	wanted, _ := rank.Unzip(best)
	candidates, err := s.search(ctx, reaches, goal{
		survey: func(r reach) (survey, error) { return s.surveyPairs(ctx, r, wanted, sample, every) },
		widen:  func(needed float64) float64 { return max(margin*needed, leastPerWanted*float64(k)) },
		scans:  0.5, // a pair is met in one of its rows
	})
	if candidates == nil || err != nil {
		return nil, false, err
	}
	best, err = rank.Top(ctx, s.env, candidates, omitted, k)
	return best, isScored(best), err
}

// surveyPairs places the wanted pairs among those of a sample, in which each stands for so many. All proteins get one bar.
func (s *scores) surveyPairs(ctx context.Context, reach reach, wanted []interfaces.Pair, sample []interfaces.Block, standsFor int) (survey, error) {
	counts, err := s.countByReach(ctx, reach, sample, standsFor)
	if err != nil {
		return survey{}, err
	}
	strengths, err := features.Entries(ctx, s.env, reach, s.data.Network, wanted)
	witnesses := make([]witness, len(wanted))
	for i, strength := range strengths {
		witnesses[i] = witness{wanted[i], counts[binOf(strength)]}
	}
	return survey{witnesses, func(candidates float64) ([]float32, error) {
		return slices.Repeat([]float32{counts.bar(candidates)}, s.Size()), nil
	}}, err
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

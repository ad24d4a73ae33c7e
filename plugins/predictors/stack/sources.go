package stack

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
)

const (
	// mostTested of the interactions that only one source has are enough to judge it, and fewestTested too few.
	fewestTested, mostTested = 200, 8000
	// repairings is how many random pairs each is compared with.
	repairings = 4
	// A pair is well supported if its short paths beat those of all but this share of the random pairs.
	chanceShare = 0.05
	// A source is noise if its support is within so many standard errors of none, and
	// one more would still leave it below this share of the best source's.
	noiseErrors, noiseShare = 3, 0.5
	// sourceStreams is the first of the seed's streams for the sources.
	sourceStreams = 500
)

// A support is the share of a source's own interactions that are well supported,
// less that of random pairs of the same proteins.
type support struct{ value, standardError float64 }

// withoutNoise returns the data without the interactions that only sources of
// noise have. They would blur every path, and teach the model that chance pairs interact.
func (s *Stack) withoutNoise(ctx context.Context, data *interfaces.Dataset) (*interfaces.Dataset, error) {
	table := data.Tables[interfaces.Sources]
	if table == nil {
		return data, nil
	}
	supports, best := make([]support, len(table.Columns)), 0.0
	for j := range supports {
		var err error
		if supports[j], err = s.supportOf(ctx, data, j); err != nil {
			return nil, err
		}
		if supports[j].value > noiseErrors*supports[j].standardError {
			best = max(best, supports[j].value)
		}
	}
	var sound []interfaces.PairColumn
	for j, source := range table.Columns {
		if own := supports[j]; own.value < noiseErrors*own.standardError && own.value+own.standardError < noiseShare*best {
			s.Notef("the interactions that only %s has fit the rest of the network no better than random pairs, so nothing is inferred from them", source.Name)
		} else {
			sound = append(sound, source)
		}
	}
	s.Record("sources", interfaces.Table{
		interfaces.ColumnOf("source", table.Columns, func(c interfaces.PairColumn) string { return c.Name }),
		interfaces.ColumnOf("support", supports, func(own support) float64 { return own.value }),
		interfaces.ColumnOf("standard_error", supports, func(own support) float64 { return own.standardError }),
	})
	if len(sound) == len(supports) {
		return data, nil
	}
	covered := coveredBy(sound, table, len(data.Proteins))
	return without(data, func(_ int, pair interfaces.Pair) bool {
		row, end := table.Find(pair)
		return row < end && holders(sound, row) == 0 && (covered[pair.A] || covered[pair.B])
	}), nil
}

// supportOf tests the interactions among the other sources' proteins that only source j,
// or a copy of it, has. It hides each half of them in turn. The value is NaN if they are too few.
func (s *Stack) supportOf(ctx context.Context, data *interfaces.Dataset, j int) (support, error) {
	table, rng := data.Tables[interfaces.Sources], s.Rand(sourceStreams+j)
	own := table.Columns[j : j+1]
	others := slices.DeleteFunc(slices.Clone(table.Columns), func(c interfaces.PairColumn) bool {
		return slices.EqualFunc(c.Values, own[0].Values, func(a, b float32) bool { return isGap(a) == isGap(b) })
	})
	var tested []interfaces.Pair
	covered := coveredBy(others, table, len(data.Proteins))
	for row, pair := range table.Pairs {
		if holders(own, row) > 0 && holders(others, row) == 0 && covered[pair.A] && covered[pair.B] {
			tested = append(tested, pair)
		}
	}
	if len(tested) < fewestTested {
		return support{math.NaN(), math.NaN()}, nil
	}
	rng.Shuffle(len(tested), func(a, b int) { tested[a], tested[b] = tested[b], tested[a] })
	var hidden, random []float64
	for half := range slices.Chunk(tested[:min(len(tested), mostTested)], (min(len(tested), mostTested)+1)/2) {
		scores, err := s.pathsWithout(ctx, data, half, repaired(half, data.Network, rng))
		if err != nil {
			return support{}, err
		}
		hidden, random = append(hidden, scores[:len(half)]...), append(random, scores[len(half):]...)
	}
	if len(random) < fewestTested {
		return support{math.NaN(), math.NaN()}, nil
	}
	bar := stat.Quantile(1-chanceShare, stat.Empirical, slices.Sorted(slices.Values(random)), nil)
	passing := func(scores []float64) float64 {
		return float64(floats.Count(func(score float64) bool { return score > bar }, scores)) / float64(len(scores))
	}
	variance := chanceShare * (1 - chanceShare) * (1/float64(len(hidden)) + 1/float64(len(random)))
	return support{passing(hidden) - passing(random), math.Sqrt(variance)}, nil
}

// repaired pairs the ends of the edges afresh, into pairs that are not in the network.
func repaired(edges []interfaces.Pair, network *interfaces.Sparse, rng *rand.Rand) (pairs []interfaces.Pair) {
	end := func() int32 {
		pair := edges[rng.IntN(len(edges))]
		return []int32{pair.A, pair.B}[rng.IntN(2)]
	}
	for range repairings * len(edges) {
		if pair := (interfaces.Pair{A: end(), B: end()}); pair.A != pair.B && !network.Has(pair.A, pair.B) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// pathsWithout hides some edges, and scores them and then the other pairs by their short
// paths. Those are divided by both degrees, since hubs have many by chance.
func (s *Stack) pathsWithout(ctx context.Context, data *interfaces.Dataset, hidden, others []interfaces.Pair) ([]float64, error) {
	pairs, sorted := slices.Concat(hidden, others), slices.SortedFunc(slices.Values(hidden), interfaces.Pair.Compare)
	visible := without(data.Only(nil), func(_ int, pair interfaces.Pair) bool {
		_, found := slices.BinarySearchFunc(sorted, pair, interfaces.Pair.Compare)
		return found
	})
	paths, err := shortpaths.Kernel{}.Similarity(ctx, visible)
	if err != nil {
		return nil, err
	}
	scores, err := features.Entries(ctx, s.Env, paths, visible.Network, pairs)
	for i, pair := range pairs {
		scores[i] /= float64((visible.Network.Degree(pair.A) + 1) * (visible.Network.Degree(pair.B) + 1))
	}
	return scores, err
}

func isGap(value float32) bool { return math.IsNaN(float64(value)) }

// holders counts the sources that have the interaction of a row.
func holders(sources []interfaces.PairColumn, row int) (count int) {
	for _, source := range sources {
		if !isGap(source.Values[row]) {
			count++
		}
	}
	return count
}

// coveredBy marks the proteins that have a partner in one of the sources.
func coveredBy(sources []interfaces.PairColumn, table *interfaces.PairTable, n int) []bool {
	covered := make([]bool, n)
	for row, pair := range table.Pairs {
		if holders(sources, row) > 0 {
			covered[pair.A], covered[pair.B] = true, true
		}
	}
	return covered
}

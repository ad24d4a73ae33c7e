package stack

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
)

const (
	// mostTested of the interactions that only one source has are enough to judge it, and fewestTested too few.
	fewestTested, mostTested = 100, 4000
	// repairings is how many random pairs each is compared with.
	repairings = 4
	// A pair is well supported if its short paths beat those of all but this share of the random pairs.
	chanceShare = 0.05
	// A source is noise if its support is within so many standard errors of none, and
	// two more would still leave it below this share of the best source's.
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
		if own := supports[j]; own.value < noiseErrors*own.standardError && own.value+2*own.standardError < noiseShare*best {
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

// supportOf hides half of the interactions that only source j has, or that only it
// and its copies have, among the other sources' proteins. The value is NaN if they are too few.
func (s *Stack) supportOf(ctx context.Context, data *interfaces.Dataset, j int) (support, error) {
	table, rng := data.Tables[interfaces.Sources], s.Rand(sourceStreams+j)
	own := table.Columns[j : j+1]
	others := slices.DeleteFunc(slices.Clone(table.Columns), func(c interfaces.PairColumn) bool {
		return slices.EqualFunc(c.Values, own[0].Values, func(a, b float32) bool { return isGap(a) == isGap(b) })
	})
	var hidden, random []interfaces.Pair
	covered := coveredBy(others, table, len(data.Proteins))
	for row, pair := range table.Pairs {
		if holders(own, row) > 0 && holders(others, row) == 0 && covered[pair.A] && covered[pair.B] {
			hidden = append(hidden, pair)
		}
	}
	rng.Shuffle(len(hidden), func(a, b int) { hidden[a], hidden[b] = hidden[b], hidden[a] })
	if hidden = hidden[:min(len(hidden)/2, mostTested)]; len(hidden) < fewestTested {
		return support{math.NaN(), math.NaN()}, nil
	}
	end := func() int32 {
		pair := hidden[rng.IntN(len(hidden))]
		return []int32{pair.A, pair.B}[rng.IntN(2)]
	}
	for range repairings * len(hidden) {
		if pair := (interfaces.Pair{A: end(), B: end()}); pair.A != pair.B && !data.Network.Has(pair.A, pair.B) {
			random = append(random, pair)
		}
	}
	slices.SortFunc(hidden, interfaces.Pair.Compare)
	visible := without(data.Only(nil), func(_ int, pair interfaces.Pair) bool {
		_, found := slices.BinarySearchFunc(hidden, pair, interfaces.Pair.Compare)
		return found
	})
	paths, err := shortpaths.Kernel{}.Similarity(ctx, visible)
	if err != nil {
		return support{}, err
	}
	scores, err := features.Entries(ctx, s.Env, paths, visible.Network, slices.Concat(hidden, random))
	if err != nil || len(random) == 0 {
		return support{math.NaN(), math.NaN()}, err
	}
	bar := stat.Quantile(1-chanceShare, stat.Empirical, slices.Sorted(slices.Values(scores[len(hidden):])), nil)
	passing := func(scores []float64) float64 {
		return float64(floats.Count(func(score float64) bool { return score > bar }, scores)) / float64(len(scores))
	}
	variance := chanceShare * (1 - chanceShare) * (1/float64(len(hidden)) + 1/float64(len(random)))
	return support{passing(scores[:len(hidden)]) - passing(scores[len(hidden):]), math.Sqrt(variance)}, nil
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

package stack

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// pairsAtOnce bounds the memory that the rows of listed pairs take.
const pairsAtOnce = 1 << 13

// scores is the model on the whole network.
type scores struct {
	table *features.Table
	env   interfaces.Env
	// data is what the table describes: the given data, less any source of noise.
	given, data *interfaces.Dataset
	parts       *parts
	model       *model
	prior       prior
	// shortlist is nil unless the classifier is too slow for all pairs.
	shortlist  *rescorer
	exhaustive bool
}

// prepare gives the table the model's columns, and finds the shortlist if one is needed.
func (s *scores) prepare(ctx context.Context, stack *Stack) (err error) {
	if err := s.table.Select(s.model.features); err != nil {
		return err
	}
	s.prior = newPrior(s.table)
	if s.model.byClass[noneUnseen].fitted == nil && split.SourceOf(s.data).Baits != nil {
		s.prior.degreeWorth = screenDegreeWorth
	}
	if s.model.needsShortlist() {
		s.shortlist, err = stack.newShortlist(ctx, s)
	}
	return err
}

func (s *scores) Size() int    { return len(s.data.Proteins) }
func (s *scores) Close() error { return errors.Join(s.table.Close(), s.parts.Close(), s.model.close()) }

// score overwrites dst with the log odds of pairs with the rows x, by the chosen model of each pair's class.
func (s *scores) score(ctx context.Context, chosen func(correction) interfaces.Model, pairs []interfaces.Pair, x *interfaces.Vectors, dst []float64) error {
	var counts [classes]int
	for i, pair := range pairs {
		class := classOf(s.data.Network, pair)
		if dst[i] = s.prior.logOdds(x.Row(i), pair); class == noneUnseen {
			dst[i] += s.model.intercept
		}
		counts[class]++
	}
	for class, count := range counts {
		var err error
		switch fitted := chosen(s.model.byClass[class]); {
		case count == 0 || fitted == nil:
		case count == len(pairs):
			err = features.AddLogOdds(ctx, fitted, x, dst[:count])
		default:
			err = s.correctSome(ctx, fitted, class, pairs, x, dst)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// gathered is room for the pairs of one class.
type gathered struct {
	places []int
	rows   []float32
	odds   []float64
}

var gatherings = sync.Pool{New: func() any { return new(gathered) }}

// correctSome adds the model's log odds to those pairs of a batch that are of the class.
func (s *scores) correctSome(ctx context.Context, fitted interfaces.Model, class int, pairs []interfaces.Pair, x *interfaces.Vectors, dst []float64) error {
	g := gatherings.Get().(*gathered)
	defer gatherings.Put(g)
	g.places, g.rows, g.odds = g.places[:0], g.rows[:0], g.odds[:0]
	for i, pair := range pairs {
		if classOf(s.data.Network, pair) == class {
			g.places, g.rows, g.odds = append(g.places, i), append(g.rows, x.Row(i)...), append(g.odds, dst[i])
		}
	}
	err := features.AddLogOdds(ctx, fitted, &interfaces.Vectors{Rows: len(g.places), Dim: x.Dim, Data: g.rows}, g.odds)
	for i, place := range g.places {
		dst[place] = g.odds[i]
	}
	return err
}

func (s *scores) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return s.scoreBatches(ctx, dst, func(visit func(features.Batch)) error { return s.table.Scan(ctx, block, visit) })
}

func (s *scores) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	ordered, places := features.ByHub(s.data.Network, pairs)
	values := make([]float64, len(pairs))
	err := s.inOrder(ctx, ordered, values)
	for i, place := range places {
		dst[place] = values[i]
	}
	return err
}

// inOrder is Entries for pairs among which those with one A are adjacent.
func (s *scores) inOrder(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return s.scoreBatches(ctx, dst, func(visit func(features.Batch)) error { return s.table.Visit(ctx, pairs, visit) })
}

// scoreBatches scores each batch that describe visits, into its place in dst.
func (s *scores) scoreBatches(ctx context.Context, dst []float64, describe func(visit func(features.Batch)) error) error {
	var failed error
	listed := s.shortlist.newQueue(ctx, dst)
	err := describe(func(b features.Batch) {
		failed = cmp.Or(failed, s.score(ctx, correction.bulk, b.Pairs, b.X, dst[b.Place:]))
		listed.offer(b)
	})
	return cmp.Or(err, failed, listed.flush())
}

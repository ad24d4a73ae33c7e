package stack

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// pairsAtOnce bounds the memory that the rows of listed pairs take.
const pairsAtOnce = 1 << 13

// scores is the model on the whole network.
type scores struct {
	table *features.Table
	data  *interfaces.Dataset
	parts *parts
	model *model
	prior prior
	// bulk scores all pairs. It is nil if the prior stands alone.
	bulk interfaces.BulkModel
	// shortlist is nil unless the classifier is too slow for all pairs.
	shortlist *shortlist
}

// prepare gives the table the model's columns, and finds the shortlist if one is needed.
func (s *scores) prepare(ctx context.Context, stack *Stack) (err error) {
	if err := s.table.Select(s.model.features); err != nil {
		return err
	}
	s.prior = newPrior(s.table)
	if s.model.screen == nil {
		s.bulk, _ = s.model.fitted.(interfaces.BulkModel)
		return nil
	}
	s.bulk = s.model.screen.(interfaces.BulkModel)
	s.shortlist, err = stack.newShortlist(ctx, s)
	return err
}

func (s *scores) Size() int    { return len(s.data.Proteins) }
func (s *scores) Close() error { return errors.Join(s.table.Close(), s.parts.Close(), s.model.close()) }

// start overwrites dst with what a classifier's log odds are added to, for pairs with the rows x.
func (s *scores) start(pairs []interfaces.Pair, x *interfaces.Vectors, dst []float64) {
	for i, pair := range pairs {
		dst[i] = s.prior.start(x.Row(i), pair) + s.model.intercept
	}
}

func (s *scores) score(pairs []interfaces.Pair, x *interfaces.Vectors, dst []float64) {
	if s.start(pairs, x, dst); s.bulk != nil {
		s.bulk.AddLogOdds(x, dst[:len(pairs)])
	}
}

func (s *scores) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	listed := s.shortlist.newQueue(ctx, dst)
	err := s.table.Scan(ctx, block, func(b features.Batch) {
		s.score(b.Pairs, b.X, dst[b.Place:])
		listed.offer(b)
	})
	return errors.Join(err, listed.flush())
}

func (s *scores) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	ordered, places := features.ByHub(s.data.Network, pairs)
	values, rows := make([]float64, len(pairs)), interfaces.NewVectors(min(len(pairs), pairsAtOnce), s.table.Width())
	listed, done := s.shortlist.newQueue(ctx, values), 0
	for some := range slices.Chunk(ordered, pairsAtOnce) {
		x := rows.Slice(0, len(some))
		if err := s.table.Fill(ctx, interfaces.Env{}, some, x); err != nil {
			return err
		}
		s.score(some, x, values[done:])
		listed.offer(features.Batch{Place: done, Pairs: some, X: x})
		done += len(some)
	}
	err := listed.flush()
	for i, place := range places {
		dst[place] = values[i]
	}
	return errors.Join(err, ctx.Err())
}

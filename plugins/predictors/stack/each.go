package stack

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// Each searches as Top does, but every protein has a bar of its own, which equally many of its pairs pass.
// Its best partners lie hundreds deep in its reach, so this pays only among manyProteins.
const (
	// The witnesses are at least fewestPartners of each of sampledProteins.
	sampledProteins, fewestPartners = 256, 8
	// One witness in missOneIn may be missed. Finding the very last would take several times the candidates.
	missOneIn = 400
)

// Each implements [rank.PartnerRanker].
func (s *scores) Each(ctx context.Context, omitted rank.Omitted, k int) ([][]interfaces.Edge, bool, error) {
	n := s.Size()
	if s.exhaustive || n < manyProteins || k*lonePairCost > n/4 {
		return nil, false, nil
	}
	reaches := reaches(s.table, omitted)
	if reaches == nil {
		return nil, false, nil
	}
	sample, partners := make([]int32, sampledProteins), max(k, fewestPartners)
	for i := range sample {
		sample[i] = int32((2*i + 1) * n / (2 * sampledProteins))
	}
	wanted, err := rank.Partners(ctx, nearest.Quiet(s.env), s, sample, partners, omitted.Has)
	if err != nil {
		return nil, false, err
	}
	candidates, err := s.search(ctx, reaches, goal{
		survey:   func(r reach) (survey, error) { return s.surveyRows(ctx, r, sample, wanted) },
		missable: sampledProteins * partners / missOneIn,
		widen:    func(needed float64) float64 { return max(needed, float64(depth*k*n)) },
		scans:    1.5, // whole rows for the bars, and then half of each
	})
	if candidates == nil || err != nil {
		return nil, false, err
	}
	lists, err := rank.Each(ctx, s.env, candidates, omitted, k)
	if err != nil {
		return nil, false, err
	}
	return lists, true, s.complete(ctx, lists, omitted, k)
}

// surveyRows places each of the proteins' wanted pairs among the others of its row.
func (s *scores) surveyRows(ctx context.Context, reach reach, proteins []int32, wanted [][]interfaces.Edge) (survey, error) {
	n := s.Size()
	witnesses := make([][]witness, len(proteins))
	err := rank.VisitRows(ctx, nearest.Quiet(s.env), reach, rank.RowsOf(proteins), func(_ int, row rank.Row) error {
		i, _ := slices.BinarySearch(proteins, row.A)
		reached := slices.DeleteFunc(slices.Clone(row.Scores), func(strength float64) bool { return strength == 0 })
		for _, e := range wanted[i] {
			w, own := witness{e.Pair, math.Inf(1)}, row.Scores[e.B]
			if own > 0 {
				w.needs = float64(n * floats.Count(func(strength float64) bool { return strength >= own }, reached))
			}
			witnesses[i] = append(witnesses[i], w)
		}
		return nil
	})
	return survey{slices.Concat(witnesses...), func(candidates float64) ([]float32, error) { return s.ownBars(ctx, reach, int(candidates)/n) }}, err
}

// ownBars returns the reach that so many of each protein's pairs have, or else one that all its reached pairs have.
func (s *scores) ownBars(ctx context.Context, reach reach, pairs int) ([]float32, error) {
	bars, lists := make([]float32, s.Size()), make([]shortlist.List, s.env.Workers())
	return bars, rank.VisitRows(ctx, s.env, reach, interfaces.Blocks(s.Size(), false), func(worker int, row rank.Row) error {
		strongest := &lists[worker]
		strongest.ResetFrom(pairs, math.SmallestNonzeroFloat32)
		for y, strength := range row.Scores {
			strongest.Offer(int32(y), float32(strength))
		}
		strongest.Items()
		bars[row.A] = strongest.Bar()
		return nil
	})
}

// complete replaces the lists that had too few candidates by those of the whole rows.
func (s *scores) complete(ctx context.Context, lists [][]interfaces.Edge, omitted rank.Omitted, k int) error {
	var short []int32
	for x, list := range lists {
		if !isScored(list) {
			short = append(short, int32(x))
		}
	}
	whole, err := rank.Partners(ctx, s.env, s, short, k, omitted.Has)
	for i, x := range short {
		lists[x] = whole[i]
	}
	return err
}

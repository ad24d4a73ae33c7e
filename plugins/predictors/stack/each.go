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
const (
	// A protein's best partners are hundreds deep in its reach, so the search pays only from fewestProteins on.
	fewestProteins = 1 << 14
	// The witnesses are at least fewestPartners of each of sampledProteins.
	sampledProteins, fewestPartners = 256, 8
	// One witness in missOneIn may be missed. Finding the very last would take several times the candidates.
	missOneIn = 400
)

// Each implements [rank.PartnerRanker].
func (s *scores) Each(ctx context.Context, known *interfaces.Sparse, k int) ([][]interfaces.Edge, bool, error) {
	n := s.Size()
	if s.exhaustive || n < fewestProteins || k*lonePairCost > n/4 {
		return nil, false, nil
	}
	reach, ok := newReach(s.table, known)
	if !ok {
		return nil, false, nil
	}
	witnesses, err := s.partnersOfSome(ctx, reach, known, max(k, fewestPartners))
	if err != nil {
		return nil, false, err
	}
	plan, ok := cheapestPlan(s.data.Network, witnesses, len(witnesses)/missOneIn, func(needed float64) float64 { return max(needed, float64(depth*k*n)) })
	if !ok {
		return nil, false, nil
	}
	bars, err := s.ownBars(ctx, reach, int(plan.candidates)/n)
	if err != nil {
		return nil, false, err
	}
	candidates, err := s.prune(ctx, reach, bars, plan.hubs)
	if err != nil {
		return nil, false, err
	}
	lists, err := rank.Each(ctx, s.env, candidates, known, k)
	if err != nil {
		return nil, false, err
	}
	return lists, true, s.complete(ctx, lists, known, k)
}

// partnersOfSome returns the k best pairs of proteins at even steps.
func (s *scores) partnersOfSome(ctx context.Context, reach reach, known *interfaces.Sparse, k int) ([]witness, error) {
	n, proteins := s.Size(), make([]int32, sampledProteins)
	for i := range proteins {
		proteins[i] = int32((2*i + 1) * n / (2 * sampledProteins))
	}
	lists, err := rank.Partners(ctx, nearest.Quiet(s.env), s, proteins, k, known.Has)
	if err != nil {
		return nil, err
	}
	witnesses := make([][]witness, len(proteins))
	err = rank.VisitRows(ctx, nearest.Quiet(s.env), reach, rank.RowsOf(proteins), func(_ int, row rank.Row) error {
		i, _ := slices.BinarySearch(proteins, row.A)
		reached := slices.DeleteFunc(slices.Clone(row.Scores), func(strength float64) bool { return strength == 0 })
		for _, e := range lists[i] {
			w, own := witness{e.Pair, math.Inf(1)}, row.Scores[e.B]
			if own > 0 {
				w.needs = float64(n * floats.Count(func(strength float64) bool { return strength >= own }, reached))
			}
			witnesses[i] = append(witnesses[i], w)
		}
		return nil
	})
	return slices.Concat(witnesses...), err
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
func (s *scores) complete(ctx context.Context, lists [][]interfaces.Edge, known *interfaces.Sparse, k int) error {
	var short []int32
	for x, list := range lists {
		if !isScored(list) {
			short = append(short, int32(x))
		}
	}
	whole, err := rank.Partners(ctx, s.env, s, short, k, known.Has)
	for i, x := range short {
		lists[x] = whole[i]
	}
	return err
}

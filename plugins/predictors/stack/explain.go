package stack

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// mostNamed is how many partners or terms the evidence names for one pair.
const mostNamed = 5

// Explain implements [interfaces.Explainer].
func (s *scores) Explain(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
	known, degreeA, degreeB := make([]bool, len(pairs)), make([]int64, len(pairs)), make([]int64, len(pairs))
	sharedCount, shared := make([]int64, len(pairs)), make([][]string, len(pairs))
	likeA, likeB := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		known[i] = s.network.Has(pair.A, pair.B)
		degreeA[i], degreeB[i] = int64(s.network.Degree(pair.A)), int64(s.network.Degree(pair.B))
		partners := sets.Intersection(s.network.Neighbors(pair.A), s.network.Neighbors(pair.B))
		sharedCount[i], shared[i] = int64(len(partners)), s.data.Names(rarest(partners, s.network.Degree))
		likeA[i], likeB[i] = s.lookalikeThatBinds(pair.A, pair.B), s.lookalikeThatBinds(pair.B, pair.A)
	}
	threeSteps, err := s.countThreeSteps(ctx, pairs)
	if err != nil {
		return nil, err
	}
	evidence := interfaces.Table{
		{Name: "known", Values: known},
		{Name: "degree_a", Values: degreeA},
		{Name: "degree_b", Values: degreeB},
		{Name: "shared_partners", Values: sharedCount},
		{Name: "paths_of_3", Values: threeSteps},
		{Name: "like_a", Values: likeA},
		{Name: "like_b", Values: likeB},
		{Name: "via", Values: shared},
	}
	for _, side := range s.parts.sides {
		values := make([]float64, len(pairs))
		if err := side.scores.Entries(ctx, pairs, values); err != nil {
			return nil, err
		}
		evidence = append(evidence, interfaces.Column{Name: side.name + "_similarity", Values: values})
	}
	for _, terms := range s.parts.terms {
		evidence = append(evidence, interfaces.Column{Name: "shared_" + string(terms.input), Values: sharedTerms(s.data.Terms[terms.input], pairs)})
	}
	return evidence, nil
}

// lookalikeThatBinds names the partner of y that is most like x: by its partners
// if any is, or else by the first side that knows one.
func (s *scores) lookalikeThatBinds(x, y int32) string {
	for _, lookalikes := range s.lookalikes {
		best := arc{}
		to, weight := lookalikes.from(x)
		for i, v := range to {
			if weight[i] > best.weight && s.network.Has(y, v) {
				best = arc{v, weight[i]}
			}
		}
		if best.weight > 0 {
			return s.data.Proteins[best.to]
		}
	}
	return ""
}

func (s *scores) countThreeSteps(ctx context.Context, pairs []interfaces.Pair) ([]int64, error) {
	counts, reach := make([]int64, len(pairs)), paths.NewReach(s.Size())
	for _, fan := range paths.Fans(s.network, pairs) {
		if ctx.Err() != nil {
			break
		}
		reach.TwoSteps(s.network, fan.Source, 0, nil)
		for i, y := range fan.Targets {
			walks := int(reach.Sum(s.network.Neighbors(y)))
			if s.network.Has(fan.Source, y) {
				walks -= s.network.Degree(fan.Source) + s.network.Degree(y) - 1 // those that use the edge itself
			}
			counts[fan.Places[i]] = int64(walks)
		}
	}
	return counts, ctx.Err()
}

// sharedTerms names the rarest terms that both proteins of each pair are annotated with.
func sharedTerms(terms *interfaces.TermSets, pairs []interfaces.Pair) [][]string {
	sizes, names := termSizes(terms), make([][]string, len(pairs))
	for i, pair := range pairs {
		for _, t := range rarest(sets.Intersection(terms.Direct[pair.A], terms.Direct[pair.B]), func(t int32) int { return sizes[t] }) {
			names[i] = append(names[i], cmp.Or(terms.Terms[t].Name, terms.Terms[t].ID))
		}
	}
	return names
}

func rarest(items []int32, frequency func(int32) int) []int32 {
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(frequency(a), frequency(b)) })
	return items[:min(len(items), mostNamed)]
}

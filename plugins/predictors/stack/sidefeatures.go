package stack

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// addSideData adds the features of the parts that do not read the network.
func (d describer) addSideData(ctx context.Context, parts *parts) error {
	if len(parts.sides) == 0 {
		return nil
	}
	for _, side := range parts.sides {
		d.add(side.scores)
		d.addVotes(side.alike)
		d.addTrait(d.typicalDegree(side.alike.out))
	}
	for _, terms := range parts.terms {
		d.addTerms(terms)
	}
	return d.addJoined(ctx, parts.likeness)
}

// addTerms adds the terms that x shares with y and with y's partners, and how
// well each protein has been studied.
func (d describer) addTerms(t termSteps) {
	d.addWalk(t.has, t.has.reversed())
	d.markHard()
	d.addBothWays(t.has, t.has.reversed(), d.partners)
	d.addTrait(t.direct)
	d.addTrait(t.propagated)

	// The typical degree of the other proteins that have its terms.
	logs := paths.ByDegree(d.network, math.Log1p)
	own := t.has.out.reweighted(func(_, _ int32, w float32) float32 { return w * w }).rowSums()
	typical, weights := t.has.out.times(t.has.in.times(logs)), t.has.out.times(t.has.in.rowSums())
	for x := range typical {
		typical[x] = math.Expm1(max(0, typical[x]-own[x]*logs[x]) / (weights[x] - own[x] + 0.1))
	}
	d.addTrait(typical)
}

// addJoined takes two, three and four steps on a network of interactions and
// likeness together, which holds where the interactions alone fall apart.
func (d describer) addJoined(ctx context.Context, likeness *interfaces.Sparse) error {
	edges := slices.Collect(likeness.Edges())
	for e := range d.network.Edges() {
		edges = append(edges, interfaces.Edge{Pair: e.Pair, Weight: 1})
	}
	joined := interfaces.NewSparse(d.network.Size(), edges)
	strengths := graph.Strengths(joined)
	scaled := edgesOf(joined).reweighted(func(x, y int32, _ float32) float32 {
		return float32(joined.At(x, y) / math.Sqrt((strengths[x]+1)*(strengths[y]+1)))
	})
	// Keeping only the strongest double steps bounds the cost of the longer walks.
	doubled, err := strongest(ctx, d.env, joined.Size(), 2*lookalikeCount, func(x int32, reach *paths.Reach) {
		to, weight := scaled.from(x)
		for i, u := range to {
			if onward, worth := scaled.from(u); len(onward) < promiscuous {
				reach.AddScaled(onward, worth, float64(weight[i]))
			}
		}
	})
	if err != nil {
		return err
	}
	one, two := step{scaled, scaled}, stepOf(doubled)
	d.addWalk(one, one)
	d.markHard()
	d.addBothWays(two, one)
	d.addWalk(two, two.reversed())
	const strengthPower, rank = 0.5, 24
	return d.addFilters(ctx, joined, strengthPower, rank)
}

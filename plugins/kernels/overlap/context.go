package overlap

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

const aboutContext = "Further columns set a rough estimate for the pair beside those for its proteins' other partners, seen or " +
	"likely: as a share of each protein's best (low_relative, high_relative), by each protein's sum (low_strength, " +
	"high_strength, crowding), and by the partners that the estimates give both (second_common, second_cosine)."

const (
	estimate = iota
	lowRelative
	highRelative
	lowStrength
	highStrength
	crowding
	secondCommon
	secondCosine
)

var contextNames = []string{
	"estimate", "low_relative", "high_relative", "low_strength", "high_strength", "crowding", "second_common", "second_cosine",
}

const (
	// floor stands for no overlap at all, so that products and logarithms still rank.
	floor = 0.02
	// missingPartners of each protein join its context: enough to close a small pull-down.
	missingPartners = 4
)

// An estimator describes pairs, and makes of a row a positive guess at sharing a complex.
type estimator interface {
	paths.Describer
	estimate(row []float64) float64
}

// inContext returns the matrix of an estimator's columns, followed by [contextNames].
func inContext(
	ctx context.Context, env interfaces.Env, g *interfaces.Sparse, terms *evidence.SpecificTerms, names []string, newEstimator func() estimator,
) (interfaces.Matrix, error) {
	pool, err := candidates.Around(ctx, env, g, terms, missingPartners)
	if err != nil {
		return nil, err
	}
	fans, estimates := paths.Fans(g, graph.Pairs(pool)), make([]float64, pool.EdgeCount())
	_, err = graph.Map(ctx, env, "comparing proteins", len(fans), newEstimator, func(e estimator, i int) struct{} {
		row := make([]float64, len(names))
		e.From(fans[i].Source)
		graph.Warm(g, fans[i].Targets)
		for k, b := range fans[i].Targets {
			clear(row)
			e.To(b, row)
			estimates[fans[i].Places[k]] = e.estimate(row)
		}
		return struct{}{}
	})
	if err != nil {
		return nil, err
	}
	likely := graph.Backbone(pool, graph.BothWays(pool, estimates))
	return paths.Describe(g, nil, interfaces.Features{Pair: slices.Concat(names, contextNames)}, func() paths.Describer {
		return &contextual{estimator: newEstimator(), likely: likely, ofA: paths.NewReach(g.Size())}
	}), nil
}

type contextual struct {
	estimator
	likely *graph.Summary // the estimates as a network
	a      int32
	ofA    *paths.Reach
}

func (d *contextual) From(a int32) {
	d.estimator.From(a)
	d.a = a
	d.ofA.SetRow(d.likely.Sparse, a)
}

func (d *contextual) To(b int32, row []float64) {
	d.estimator.To(b, row)
	g, a, own := d.likely, d.a, d.estimate(row)
	row = row[len(row)-len(contextNames):]
	shared, weaker, stronger := d.ofA.Dot(g.Sparse, b), min(g.Strength[a], g.Strength[b]), max(g.Strength[a], g.Strength[b])
	row[estimate] = own
	row[lowRelative], row[highRelative] = own/max(own, g.Best[a], g.Best[b]), own/max(own, min(g.Best[a], g.Best[b]))
	row[lowStrength], row[highStrength] = math.Log(weaker+floor), math.Log(stronger+floor)
	row[crowding] = math.Pow(math.Log1p(stronger), 2)
	row[secondCommon] = math.Log(math.Sqrt(shared) + floor)
	// Each protein is its own neighbour, as strongly as its best partner is.
	closed := shared + own*(g.Best[a]+g.Best[b])
	row[secondCosine] = min(1, graph.Cosine(closed, g.Squares[a]+g.Best[a]*g.Best[a], g.Squares[b]+g.Best[b]*g.Best[b]))
}

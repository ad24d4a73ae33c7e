package cocomplex

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// fixedRule takes each experiment as an independent chance to show that a pair shares
// a complex: a pair does not only if all of them fail (a noisy OR).
func (r *run) fixedRule(ctx context.Context, table *features.Table) (*scoredPairs, error) {
	opinions, err := r.opinions(ctx, table)
	if err != nil {
		return nil, err
	}
	const surest = 0.95 // no one experiment is sure of a pair
	scored := newScoredPairs(graph.Union(append(opinions, r.network.Sparse)...))
	for _, pair := range scored.pairs {
		fail := 1 - chance
		for _, opinion := range opinions {
			fail *= 1 - max(0, min(opinion.At(pair.A, pair.B), surest))
		}
		scored.odds = append(scored.odds, logOdds(1-fail))
	}
	return scored, nil
}

// chance is about the share of all pairs that lie in one complex.
const chance = 0.002

// opinions returns what each experiment says by itself, as a network of rough probabilities.
func (r *run) opinions(ctx context.Context, table *features.Table) ([]*interfaces.Sparse, error) {
	var raw []string
	for _, kernel := range r.kernels() {
		if reads := interfaces.Declared(kernel.Part).Reads; slices.Contains(reads, interfaces.Purifications) || slices.Contains(reads, interfaces.Elution) {
			raw = append(raw, kernel.Name)
		}
	}
	opinions, err := table.Listed(ctx, func(kernel string) bool { return slices.Contains(raw, kernel) })
	if err != nil {
		return nil, err
	}
	if len(opinions) == 0 || !r.unscored() {
		for _, network := range r.networks() {
			// A network of many chance interactions then counts for little, whatever its weights.
			supported, err := graph.OverTriangles(ctx, r.Env, network, func(e interfaces.Edge, corners []graph.Corner) float64 {
				return e.Weight * sharedPartners(network, e.Pair, len(corners)+1)
			})
			if err != nil {
				return nil, err
			}
			opinions = append(opinions, graph.WithWeights(network, supported))
		}
	}
	if evidence := r.data.Tables[interfaces.Evidence]; evidence != nil {
		opinions = append(opinions, evidenceOpinion(evidence, graph.Union(opinions...)))
	}
	return opinions, nil
}

// networks returns each network that was given, with confidences as weights.
func (r *run) networks() (networks []*interfaces.Sparse) {
	sources := r.data.Tables[interfaces.Sources]
	if sources == nil {
		return []*interfaces.Sparse{r.network.Sparse}
	}
	for _, column := range sources.Columns {
		networks = append(networks, graph.Confidences(graph.FromColumn(r.network.Size(), sources.Pairs, column.Values)))
	}
	return networks
}

// sharedPartners is the cosine of two neighbourhoods with the given number in common.
func sharedPartners(g *interfaces.Sparse, pair interfaces.Pair, common int) float64 {
	return graph.Cosine(float64(common), float64(g.Degree(pair.A)+1), float64(g.Degree(pair.B)+1))
}

// unscored reports whether the network is just the baits and preys of the purifications.
func (r *run) unscored() bool {
	table := r.data.Tables[interfaces.Purifications]
	if table == nil {
		return false
	}
	var edges []interfaces.Edge
	for _, pair := range table.Pairs {
		if pair.A != pair.B {
			edges = append(edges, interfaces.Edge{Pair: pair})
		}
	}
	pulled := interfaces.NewSparse(r.network.Size(), edges)
	return slices.Equal(pulled.Start, r.network.Start) && slices.Equal(pulled.Index, r.network.Index)
}

// evidenceOpinion gives a pair the share of the pairs of its value that are close in the
// other experiments, by its best column. That share also tells which way a column runs.
func evidenceOpinion(evidence *interfaces.PairTable, others *interfaces.Sparse) *interfaces.Sparse {
	const closeFrom = 0.15 // a cosine that chance pairs seldom reach
	closePairs, edges := make([]bool, len(evidence.Pairs)), make([]interfaces.Edge, len(evidence.Pairs))
	for row, pair := range evidence.Pairs {
		common := len(sets.Intersection(others.Neighbors(pair.A), others.Neighbors(pair.B)))
		closePairs[row], edges[row].Pair = sharedPartners(others, pair, common) >= closeFrom, pair
	}
	for _, column := range evidence.Columns {
		var rows []int
		var values []float64
		for row, value := range column.Values {
			if column.Labels == nil && !math.IsNaN(float64(value)) {
				rows, values = append(rows, row), append(values, float64(value))
			}
		}
		outcomes, direction := make([]metrics.Outcome, len(rows)), 0.0
		for i, quantile := range graph.Quantiles(values) {
			if outcomes[i] = (metrics.Outcome{Score: quantile - 0.5, Weight: 1, Found: closePairs[rows[i]]}); outcomes[i].Found {
				direction += outcomes[i].Score
			}
		}
		for i := range outcomes {
			outcomes[i].Score *= math.Copysign(1, direction)
		}
		if c := metrics.FitCalibration(outcomes); c != nil {
			for i, row := range rows {
				edges[row].Weight = max(edges[row].Weight, c.Probability(outcomes[i].Score))
			}
		}
	}
	return interfaces.NewSparse(others.Size(), edges)
}

package cocomplex

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// experimental lists the inputs that make a network, rather than describe its pairs.
var experimental = []interfaces.Input{interfaces.Sources, interfaces.Evidence, interfaces.Purifications, interfaces.Elution}

const (
	// A pair joins the network at this probability. The fixed rule's runs higher than the
	// learned one, which counts a pair in no known complex as wrong.
	leastByRule, leastLearned = 0.2, 0.04
	// The combiner has more to learn than the classifier, among far more negatives. So
	// each of its models gets more rows, and there is time for fewer.
	experimentRows, experimentRepeats = 20_000, 6
)

func (r *run) hasExperiments() bool { return slices.ContainsFunc(experimental, r.data.Has) }

// combineExperiments scores the pairs that any experiment suggests, and makes the best
// of them the run's network. It returns their probabilities, or nil if there is only a network.
func (r *run) combineExperiments(ctx context.Context, set *features.Set) (*interfaces.Sparse, error) {
	if !r.hasExperiments() {
		return nil, nil
	}
	table, err := set.Describe(ctx, r.data)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	scored, err := r.fixedRule(ctx, table)
	if err != nil {
		return nil, err
	}
	least := leastByRule
	if r.known.enough() {
		if err := r.learnExperiments(ctx, table, scored); err != nil {
			return nil, err
		}
		least = leastLearned
	}
	// Beside one network, the other inputs add pairs and reorder its own, but remove none.
	keepsAll := !r.data.Has(interfaces.Sources) && !r.unscored()
	weights := probabilities(scored.odds)
	for i, pair := range scored.pairs {
		if scored.probability(i) < least && (!keepsAll || !r.network.Has(pair.A, pair.B)) {
			weights[i] = 0
		}
	}
	// The combined scores already say how a pair stands among its proteins' others, so all may fade.
	r.useNetwork(graph.Confidences(graph.WithWeights(scored.pool, graph.BothWays(scored.pool, weights))))
	return scored.network(), nil
}

// learnExperiments learns from the known complexes what each experiment is worth.
func (r *run) learnExperiments(ctx context.Context, table *features.Table, scored *scoredPairs) error {
	t, err := r.describePairs(ctx, "experiments", table, scored, "fixed_rule")
	if err != nil {
		return err
	}
	for i, odds := range scored.odds {
		t.x.Row(i)[t.x.Dim-1] = float32(odds)
	}
	// Even an incomplete catalogue knows more than the fixed rule.
	t.classifier, t.rows, t.repeats, t.trust = r.Combiner, experimentRows, experimentRepeats, r.known.trust(0)
	if err := r.learnPairs(ctx, t, scored); err != nil {
		return err
	}
	return r.calibratePairs(t.name, scored, func(e example, _ interfaces.Pair) float64 { return float64(e.weight) })
}

package cocomplex

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// LinksPlugin is the predictor cocomplex-links.
var LinksPlugin = interfaces.Define[Links](interfaces.Description{
	Name:    "cocomplex-links",
	Summary: "The co-complex network: how likely each pair is to share a complex",
	Details: "This is the first step of cocomplex, with the same parameters. The score is 20 plus the log odds, and 0 for a pair " +
		"that is no candidate. With known complexes, the probability is the share of the pairs of that score which lie in one, " +
		"among those whose proteins both belong to some known complex; no pair is scored by a model that saw its complex. " +
		"Without them, it is the fixed model's own estimate.",
	Predicts:  interfaces.Links,
	Optional:  []interfaces.Input{interfaces.Known, interfaces.GO},
	Abilities: []interfaces.Ability{interfaces.Saves},
})

// Links is cocomplex-links.
type Links struct{ PairModel }

// evenOdds is the score of a probability of a half. It keeps every candidate above the other pairs' 0.
const evenOdds = 20

func score(odds float64) float64 { return evenOdds + max(1-evenOdds, min(odds, evenOdds)) }

func (*Links) recipe(ctx context.Context, r *run) (*interfaces.Prediction, error) {
	scored, err := r.scorePairs(ctx)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(scored.odds))
	for i, odds := range scored.odds {
		scores[i] = score(odds)
	}
	return &interfaces.Prediction{
		Links: linalg.FromSparse(graph.WithWeights(scored.pool, graph.BothWays(scored.pool, scores))), Calibration: scored.calibration,
	}, nil
}

// evenCalibration takes the odds as they are.
var evenCalibration = &interfaces.Calibration{Scores: []float64{0, 2 * evenOdds}, Probabilities: probabilities([]float64{-evenOdds, evenOdds})}

// calibratePairs learns the probability of each score from the examples, with the given weights.
func (r *run) calibratePairs(task string, scored *scoredPairs, weight func(example, interfaces.Pair) float64) error {
	c, err := r.calibration(task+"/probability", func() *interfaces.Calibration {
		outcomes := make([]metrics.Outcome, len(scored.examples))
		for i, e := range scored.examples {
			outcomes[i] = metrics.Outcome{Score: score(scored.odds[i]), Weight: weight(e, scored.pairs[i]), Found: e.target > 0}
		}
		c := metrics.FitCalibration(outcomes)
		if c != nil {
			// A pair that is no candidate must not pass for the worst that is one.
			c.Scores = slices.Insert(c.Scores, 0, 0)
			c.Probabilities = slices.Insert(c.Probabilities, 0, min(c.Probabilities[0], evenCalibration.Probabilities[0]))
		}
		return c
	})
	scored.calibration = cmp.Or(c, evenCalibration)
	return err
}

// Predict implements [interfaces.Predictor].
func (l *Links) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	return l.follow(ctx, l.recipe, data, &memory{State: interfaces.State{}})
}

// Learn implements [interfaces.Learner].
func (l *Links) Learn(ctx context.Context, data *interfaces.Dataset) (interfaces.State, error) {
	return l.learn(ctx, l.recipe, data)
}

// Apply implements [interfaces.Learner]. It also takes the state of cocomplex.
func (l *Links) Apply(ctx context.Context, data *interfaces.Dataset, state interfaces.State) (*interfaces.Prediction, error) {
	return l.follow(ctx, l.recipe, data, &memory{State: state, recalls: true})
}

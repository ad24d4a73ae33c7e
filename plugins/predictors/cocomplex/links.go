package cocomplex

import (
	"context"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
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

// calibratePairs learns the probability of each score, or else takes the odds as they are.
func (r *run) calibratePairs(scored *scoredPairs) (err error) {
	scored.calibration, err = r.calibration("pairs/probability", func() *interfaces.Calibration {
		var outcomes []metrics.Outcome
		for i, e := range scored.examples {
			if pair := scored.pairs[i]; len(r.known.holding[pair.A]) > 0 && len(r.known.holding[pair.B]) > 0 {
				outcomes = append(outcomes, metrics.Outcome{Score: score(scored.odds[i]), Weight: 1, Found: e.target > 0})
			}
		}
		c := metrics.FitCalibration(outcomes)
		if c != nil {
			// A pair that is no candidate must not pass for the worst that is one.
			c.Scores, c.Probabilities = append([]float64{0}, c.Scores...), append([]float64{min(c.Probabilities[0], classify.Sigmoid(-evenOdds))}, c.Probabilities...)
		}
		return c
	})
	if scored.calibration == nil {
		scored.calibration = &interfaces.Calibration{Scores: []float64{0, 2 * evenOdds}, Probabilities: probabilities([]float64{-evenOdds, evenOdds})}
	}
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

package evaluate

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// Predicted is what another tool found.
type Predicted struct {
	Name      string
	Complexes []interfaces.Complex
}

// A ComplexContest is methods and other tools' results, to be judged alike.
type ComplexContest struct {
	Predicted []Predicted
	Methods   []predict.Method
	Protocol  ComplexProtocol
	MinSize   int
	Repeats   int
}

// Run scores all on the same folds of data's complexes. Its trials are in the
// order of Predicted and Methods, and then of the repeats.
func (c ComplexContest) Run(ctx context.Context, env interfaces.Env, data *interfaces.Dataset) ([]ComplexTrial, error) {
	for _, method := range c.Methods {
		if err := c.Protocol.CheckMethod(method.Spec); err != nil {
			return nil, err
		}
	}
	entrants := len(c.Predicted) + len(c.Methods)
	trials := make([]ComplexTrial, entrants*c.Repeats)
	for r := range c.Repeats {
		held, err := c.Protocol.Split(data.Complexes, env.Seed, r+1)
		if err != nil {
			return nil, err
		}
		for e, other := range c.Predicted {
			trial := held.Score(Trial{Predictor: other.Name, Repeat: r + 1, Seconds: math.NaN()}, other.Complexes)
			trial.noteUndefined(env)
			trials[e*c.Repeats+r] = trial
		}
		for m, method := range c.Methods {
			e := len(c.Predicted) + m
			env.Progress("evaluating", r*entrants+e, len(trials))
			if trials[e*c.Repeats+r], err = Complexes(ctx, method, data, held, c.MinSize, r+1); err != nil {
				return nil, err
			}
		}
	}
	env.Progress("evaluating", len(trials), len(trials))
	return trials, nil
}

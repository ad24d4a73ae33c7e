package evaluate

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// Given is what another tool predicted.
type Given struct {
	Name      string
	Complexes []interfaces.Complex
}

// A ComplexContest is methods and other tools' results, to be judged alike.
type ComplexContest struct {
	Methods  []predict.Method
	Given    []Given
	Protocol ComplexProtocol
	MinSize  int
	Repeats  int
}

// Run scores all on the same folds of data's complexes. Its trials are in the
// order of Given and Methods, and then of the repeats.
func (c ComplexContest) Run(ctx context.Context, env interfaces.Env, data *interfaces.Dataset) ([]ComplexTrial, error) {
	entrants := len(c.Given) + len(c.Methods)
	trials := make([]ComplexTrial, entrants*c.Repeats)
	for r := range c.Repeats {
		held, err := c.Protocol.Split(data.Complexes, env.Seed, r+1)
		if err != nil {
			return nil, err
		}
		for e := range entrants {
			env.Progress("evaluating", r*entrants+e, len(trials))
			trial := &trials[e*c.Repeats+r]
			if e < len(c.Given) {
				*trial = held.Score(Trial{Predictor: c.Given[e].Name, Repeat: r + 1, Seconds: math.NaN()}, c.Given[e].Complexes)
			} else if *trial, err = Complexes(ctx, c.Methods[e-len(c.Given)], data, held, c.MinSize, r+1); err != nil {
				return nil, err
			}
			if trial.Scores.Undefined != "" {
				env.Notef("some metrics of %s are empty: %s", trial.Predictor, trial.Scores.Undefined)
			}
		}
	}
	env.Progress("evaluating", len(trials), len(trials))
	return trials, nil
}

package evaluate

import (
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/metrics"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/split"
	"github.com/ppilab/ppilab/interfaces"
)

// GOBaseline is part of every evaluation of complexes that has GO, so that users
// see how much the annotations give away.
const GOBaseline = "go-terms"

// Folds is the number of folds of the protocols that train.
const Folds = 5

// A ComplexProtocol says how known complexes are shown and scored.
type ComplexProtocol string

// The protocols; docs/evaluation.md defines them.
const (
	Grouped ComplexProtocol = "grouped"
	Paper   ComplexProtocol = "paper"
	Plain   ComplexProtocol = "plain"
)

// ParseComplexProtocol reads a protocol's name.
func ParseComplexProtocol(text string) (ComplexProtocol, error) {
	protocol := ComplexProtocol(strings.ToLower(text))
	if !slices.Contains([]ComplexProtocol{Grouped, Paper, Plain}, protocol) {
		return "", interfaces.Invalidf("the protocol %q is not grouped, paper or plain", text)
	}
	return protocol, nil
}

// A ComplexSplit is a protocol applied to the known complexes.
type ComplexSplit struct {
	Protocol   ComplexProtocol
	References []interfaces.Complex
	Fold       split.ComplexFolds
}

// Split returns the folds of one repeat, counted from 1.
func (p ComplexProtocol) Split(references []interfaces.Complex, seed uint64, repeat int) (ComplexSplit, error) {
	held, units, what := ComplexSplit{Protocol: p, References: references}, len(references), "known complexes"
	switch p {
	case Plain:
		return held, nil
	case Grouped:
		_, units = metrics.ComplexGroups(references)
		held.Fold, what = split.GroupedComplexFolds(references, Folds, splitSource(seed, repeat)), "groups of known complexes that do not overlap"
	case Paper:
		held.Fold = split.RandomComplexFolds(references, Folds, splitSource(seed, repeat))
	}
	if units < Folds {
		return held, interfaces.Invalidf("too few known complexes: %d folds need %d %s, and the network holds %d; "+
			"give more with --known, or score a method that does not learn with --protocol plain", Folds, Folds, what, units)
	}
	return held, nil
}

// A ComplexTrial has a method's scores.
type ComplexTrial struct {
	Trial
	Scores metrics.ComplexScores
	// Tallies are the independent units that Scores sums.
	Tallies metrics.GroupedTallies
}

// Complexes runs the method once for each fold or, if it does not learn from known
// complexes, once for all of them.
func Complexes(ctx context.Context, method predict.Method, data *interfaces.Dataset, held ComplexSplit, minSize, repeat int) (ComplexTrial, error) {
	var runs [][]interfaces.Complex
	trial, err := timed(method, repeat, func(method predict.Method) error {
		shown := [][]interfaces.Complex{nil}
		if method.Spec.Supervised() {
			if held.Protocol == Plain {
				return interfaces.Invalidf("%s learns from the known complexes, so the protocol plain would test it on its training data; use grouped", method.Spec.Name)
			}
			shown = make([][]interfaces.Complex, Folds)
			for k := range shown {
				shown[k], _ = held.Fold.Cut(held.References, k)
			}
		}
		for k, train := range shown {
			found, err := method.Complexes(ctx, data.WithComplexes(train), minSize)
			if err != nil {
				return err
			}
			runs = append(runs, found.Complexes)
			method.Env().Progress("folds", k+1, len(shown))
		}
		return nil
	})
	if err != nil {
		return ComplexTrial{}, err
	}
	return held.Score(trial, runs...), nil
}

// Score judges the runs of the folds, or one run that saw no known complex.
func (s ComplexSplit) Score(trial Trial, runs ...[]interfaces.Complex) ComplexTrial {
	fold := s.Fold
	if s.Protocol == Grouped {
		runs = slices.Repeat(runs, Folds/len(runs))
	} else {
		if len(runs) > 1 {
			runs = [][]interfaces.Complex{metrics.PoolRuns(runs, s.References, s.Fold)}
		}
		// Plain scoring is one run that holds out every reference.
		fold = make([]int, len(s.References))
	}
	tallies := metrics.HeldOutComplexes(runs, s.References, fold)
	return ComplexTrial{trial, tallies.Scores(), tallies}
}

// ComplexTable has a row for each trial.
func ComplexTable(trials []ComplexTrial) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("predictor", trials, func(t ComplexTrial) string { return t.Predictor }),
		interfaces.ColumnOf("repeat", trials, func(t ComplexTrial) int64 { return int64(t.Repeat) }),
		interfaces.ColumnOf("predictions", trials, func(t ComplexTrial) float64 { return t.Scores.Predictions }),
		interfaces.ColumnOf("precision", trials, func(t ComplexTrial) float64 { return t.Scores.Precision }),
		interfaces.ColumnOf("recall", trials, func(t ComplexTrial) float64 { return t.Scores.Recall }),
		interfaces.ColumnOf("f", trials, func(t ComplexTrial) float64 { return t.Scores.F }),
		interfaces.ColumnOf("f_matched", trials, func(t ComplexTrial) float64 { return t.Scores.FMatched }),
		interfaces.ColumnOf("mmr", trials, func(t ComplexTrial) float64 { return t.Scores.MMR }),
		interfaces.ColumnOf("seconds", trials, func(t ComplexTrial) float64 { return t.Seconds }),
		interfaces.ColumnOf("sn", trials, func(t ComplexTrial) float64 { return t.Scores.Sn }),
		interfaces.ColumnOf("ppv", trials, func(t ComplexTrial) float64 { return t.Scores.PPV }),
		interfaces.ColumnOf("accuracy", trials, func(t ComplexTrial) float64 { return t.Scores.Accuracy }),
	}
}

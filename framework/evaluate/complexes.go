package evaluate

import (
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// GOBaseline is part of every evaluation of complexes that has GO, so that users
// see how much the annotations give away.
const GOBaseline = "go-terms"

// foldCount is the number of folds of the protocols that train.
const foldCount = 5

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
	protocol   ComplexProtocol
	references []interfaces.Complex
	folds      split.ComplexFolds
}

// Split returns the folds of one repeat, counted from 1.
func (p ComplexProtocol) Split(references []interfaces.Complex, seed uint64, repeat int) (ComplexSplit, error) {
	held, units := ComplexSplit{protocol: p, references: references}, "known complexes"
	switch p {
	case Plain:
		return held, nil
	case Grouped:
		held.folds, units = split.GroupedComplexFolds(references, foldCount, splitSource(seed, repeat)), "groups of known complexes that do not overlap"
	case Paper:
		held.folds = split.RandomComplexFolds(references, foldCount, splitSource(seed, repeat))
	}
	if filled := len(slices.Compact(slices.Sorted(slices.Values(held.folds)))); filled < foldCount {
		return held, interfaces.Invalidf("too few known complexes: %d folds need %d %s, and the network holds %d; "+
			"give more with --known, or score a method that does not learn with --protocol plain", foldCount, foldCount, units, filled)
	}
	return held, nil
}

// shown returns the known complexes of each run that a method needs: one for each
// fold or, if it does not learn from them, one for all folds.
func (s ComplexSplit) shown(spec *catalog.Spec) [][]interfaces.Complex {
	if !spec.Supervised() {
		return [][]interfaces.Complex{nil}
	}
	shown := make([][]interfaces.Complex, foldCount)
	for k := range shown {
		shown[k], _ = s.folds.Cut(s.references, k)
	}
	return shown
}

// A ComplexTrial has a method's scores.
type ComplexTrial struct {
	Trial
	Scores metrics.ComplexScores
	// Tallies are the independent units that Scores sums.
	Tallies metrics.GroupedTallies
}

// Complexes runs the method on the split's folds and judges what it finds.
func Complexes(ctx context.Context, method predict.Method, data *interfaces.Dataset, held ComplexSplit, minSize, repeat int) (ComplexTrial, error) {
	if err := held.protocol.CheckMethod(method.Spec); err != nil {
		return ComplexTrial{}, err
	}
	var runs [][]interfaces.Complex
	trial, err := timed(method, repeat, func(method predict.Method) error {
		shown := held.shown(method.Spec)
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
	scored := held.Score(trial, runs...)
	scored.noteUndefined(method.Run.Env("", method.Listener))
	return scored, nil
}

// Score judges the runs of the folds, or one run that saw no known complex.
func (s ComplexSplit) Score(trial Trial, runs ...[]interfaces.Complex) ComplexTrial {
	var tallies metrics.GroupedTallies
	switch {
	case s.protocol == Grouped:
		tallies = metrics.HeldOutComplexes(slices.Repeat(runs, foldCount/len(runs)), s.references, s.folds)
	case len(runs) > 1:
		tallies = metrics.PlainComplexes(metrics.PoolRuns(runs, s.references, s.folds), s.references)
	default:
		tallies = metrics.PlainComplexes(runs[0], s.references)
	}
	return ComplexTrial{trial, tallies.Scores(), tallies}
}

func (t ComplexTrial) noteUndefined(env interfaces.Env) {
	if t.Scores.Undefined != "" {
		env.Notef("some metrics of %s are empty: %s", t.Predictor, t.Scores.Undefined)
	}
}

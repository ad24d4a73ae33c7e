package evaluate

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/interfaces"
)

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

// A complexSplit is a protocol applied to the known complexes.
type complexSplit struct {
	protocol   ComplexProtocol
	references []interfaces.Complex
	folds      split.ComplexFolds
}

func (b *Benchmark) complexSplit(repeat int) (complexSplit, error) {
	held, units := complexSplit{protocol: ComplexProtocol(b.Split), references: b.Dataset.Complexes}, "known complexes"
	switch held.protocol {
	case Plain:
		return held, nil
	case Grouped:
		held.folds, units = split.GroupedComplexFolds(held.references, foldCount, b.rand(forSplit, repeat)), "groups of known complexes that do not overlap"
	case Paper:
		held.folds = split.RandomComplexFolds(held.references, foldCount, b.rand(forSplit, repeat))
	}
	if filled := len(slices.Compact(slices.Sorted(slices.Values(held.folds)))); filled < foldCount {
		return held, interfaces.Invalidf("too few known complexes: %d folds need %d %s, and the network holds %d; "+
			"give more with --known, or score a method that does not learn with --protocol plain", foldCount, foldCount, units, filled)
	}
	return held, nil
}

func (b *Benchmark) tryComplexes(ctx context.Context, e Entrant, repeat int) (Trial, error) {
	held, err := b.complexSplit(repeat)
	if err != nil {
		return Trial{}, err
	}
	if e.Predicted != nil {
		return b.scoreComplexes(e.Name, held, e.Predicted.complexes[repeat-1], math.NaN()), nil
	}
	method := begin(e.Points[0].Method, repeat)
	// A method that does not learn from known complexes runs once for all folds.
	runs := make([][]interfaces.Complex, 1)
	if method.Spec.Supervised() {
		runs = make([][]interfaces.Complex, foldCount)
	}
	for k := range runs {
		var train []interfaces.Complex
		if method.Spec.Supervised() {
			train, _ = held.folds.Cut(held.references, k)
		}
		found, err := method.Complexes(ctx, b.Dataset.WithComplexes(train), b.Request.MinSize)
		if err != nil {
			return Trial{}, err
		}
		runs[k] = found.Complexes
		method.Env().Progress("folds", k+1, len(runs))
	}
	trial := b.scoreComplexes(e.Name, held, runs, method.seconds())
	trial.Records = method.journal.Records()
	return trial, nil
}

// scoreComplexes judges the runs of the folds, or one run that saw no known complex.
func (b *Benchmark) scoreComplexes(name string, held complexSplit, runs [][]interfaces.Complex, seconds float64) Trial {
	var tallies metrics.GroupedTallies
	switch {
	case held.protocol == Grouped:
		tallies = metrics.HeldOutComplexes(slices.Repeat(runs, foldCount/len(runs)), held.references, held.folds)
	case len(runs) > 1:
		tallies = metrics.PlainComplexes(metrics.PoolRuns(runs, held.references, held.folds), held.references)
	default:
		tallies = metrics.PlainComplexes(runs[0], held.references)
	}
	if why := tallies.Scores().Undefined; why != "" {
		b.Env.Notef("some metrics of %s are empty: %s", name, why)
	}
	return Trial{Measures: stats.OfComplexes(tallies, seconds)}
}

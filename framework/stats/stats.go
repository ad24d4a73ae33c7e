// Package stats says how sure the result of an evaluation is.
//
// Repeated splits of one network share most of their data, so the spread between
// repeats alone would make any difference look certain. Random splits get the
// corrected t-test of Nadeau and Bengio (2003). Elsewhere the variance of a
// bootstrap over proteins, or over groups of references, is added to that spread.
package stats

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/split"
	"github.com/ppilab/ppilab/interfaces"
)

// An Outcome is what the statistics need of one trial.
type Outcome struct {
	Predictor string
	Repeat    int
	Measures  []Measure
}

// A Measure is one metric of one trial.
type Measure struct {
	Metric string
	Value  float64
	// Draws are the values under the bootstrap, if there is one. Draw i weights
	// the same units in every trial, which is what pairs the bootstrap.
	Draws []float64
	// Units is the number of independent units that were drawn from.
	Units int
}

// A Sample is the outcomes of methods on the same splits of one data set.
type Sample struct {
	Outcomes []Outcome
	// Scheme is the zero value for given test interactions, and for complexes.
	Scheme split.Scheme
}

// Links returns the sample of trials on the scheme's splits.
func Links(trials []evaluate.LinkTrial, scheme split.Scheme) Sample {
	sample := Sample{Scheme: scheme}
	for _, trial := range trials {
		sample.Outcomes = append(sample.Outcomes, OfLinks(trial, scheme))
	}
	return sample
}

// Complexes returns the sample of trials under one protocol.
func Complexes(trials []evaluate.ComplexTrial) Sample {
	var sample Sample
	for _, trial := range trials {
		sample.Outcomes = append(sample.Outcomes, OfComplexes(trial))
	}
	return sample
}

// A series is one metric of one predictor, by repeat, without undefined values.
type series struct {
	repeats  []int
	measures []Measure
}

type grid struct {
	predictors, metrics []string
	series              map[[2]string]series
}

func (s Sample) grid() grid {
	g, seen := grid{series: map[[2]string]series{}}, map[string]bool{}
	for _, outcome := range s.Outcomes {
		if !seen[outcome.Predictor] {
			seen[outcome.Predictor], g.predictors = true, append(g.predictors, outcome.Predictor)
		}
		for _, measure := range outcome.Measures {
			if !slices.Contains(g.metrics, measure.Metric) {
				g.metrics = append(g.metrics, measure.Metric)
			}
			if at := [2]string{outcome.Predictor, measure.Metric}; !math.IsNaN(measure.Value) {
				g.series[at] = series{append(g.series[at].repeats, outcome.Repeat), append(g.series[at].measures, measure)}
			}
		}
	}
	return g
}

func (g grid) of(predictor, metric string) series { return g.series[[2]string{predictor, metric}] }

func (g grid) qualities() []string {
	return slices.DeleteFunc(slices.Clone(g.metrics), evaluate.IsAmount)
}

// Leaderboard has the columns predictor, metric, mean, low, high and repeats. The
// interval holds 95%, and is empty where it cannot be told.
func (s Sample) Leaderboard() interfaces.Table {
	var predictors, metrics []string
	var means, lows, highs []float64
	var repeats []int64
	g := s.grid()
	for _, predictor := range g.predictors {
		for _, metric := range g.metrics {
			measures := g.of(predictor, metric).measures
			found := s.estimate(measures)
			low, high := found.interval()
			if evaluate.IsAmount(metric) {
				low, high = math.NaN(), math.NaN()
			}
			predictors, metrics, repeats = append(predictors, predictor), append(metrics, metric), append(repeats, int64(len(measures)))
			means, lows, highs = append(means, found.mean), append(lows, max(low, 0)), append(highs, min(high, 1))
		}
	}
	return interfaces.Table{
		{Name: "predictor", Values: predictors}, {Name: "metric", Values: metrics}, {Name: "mean", Values: means},
		{Name: "low", Values: lows}, {Name: "high", Values: highs}, {Name: "repeats", Values: repeats},
	}
}

// Differences has the columns predictor, baseline, metric, difference, low, high,
// p, p_holm and test. A predictor is paired with the baseline on the repeats that
// both have, and Holm's correction is over the predictors of one metric.
func (s Sample) Differences(baseline string) interfaces.Table {
	var predictors, metrics []string
	var differences, lows, highs, ps, corrected []float64
	g := s.grid()
	for _, metric := range g.qualities() {
		first := len(ps)
		for _, predictor := range g.predictors {
			if predictor == baseline {
				continue
			}
			found := s.estimate(g.of(predictor, metric).minus(g.of(baseline, metric)))
			low, high := found.interval()
			predictors, metrics, ps = append(predictors, predictor), append(metrics, metric), append(ps, found.p())
			differences, lows, highs = append(differences, found.mean), append(lows, low), append(highs, high)
		}
		corrected = append(corrected, holm(ps[first:])...)
	}
	each := func(text string) []string { return slices.Repeat([]string{text}, len(ps)) }
	return interfaces.Table{
		{Name: "predictor", Values: predictors}, {Name: "baseline", Values: each(baseline)}, {Name: "metric", Values: metrics},
		{Name: "difference", Values: differences}, {Name: "low", Values: lows}, {Name: "high", Values: highs},
		{Name: "p", Values: ps}, {Name: "p_holm", Values: corrected}, {Name: "test", Values: each(s.test())},
	}
}

func (s series) minus(baseline series) (differences []Measure) {
	for i, own := range s.measures {
		if at := slices.Index(baseline.repeats, s.repeats[i]); at >= 0 {
			other := baseline.measures[at]
			difference := Measure{Value: own.Value - other.Value, Units: min(own.Units, other.Units)}
			difference.Draws = make([]float64, min(len(own.Draws), len(other.Draws)))
			for d := range difference.Draws {
				difference.Draws[d] = own.Draws[d] - other.Draws[d]
			}
			differences = append(differences, difference)
		}
	}
	return differences
}

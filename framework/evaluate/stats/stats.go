// Package stats says how sure the result of an evaluation is.
//
// Repeated splits of one network share most of their data, so the spread between
// repeats alone would make any difference look certain. Random splits get the
// corrected t-test of Nadeau and Bengio (2003). Elsewhere the variance of a
// bootstrap over proteins, or over groups of references, is added to that spread.
package stats

import (
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/split"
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

// outcome takes the metrics from the table of one trial.
func outcome(trial evaluate.Trial, row interfaces.Table) Outcome {
	found := Outcome{Predictor: trial.Predictor, Repeat: trial.Repeat}
	for _, column := range row {
		if values, isMetric := column.Values.([]float64); isMetric {
			found.Measures = append(found.Measures, Measure{Metric: column.Name, Value: values[0]})
		}
	}
	return found
}

func (o Outcome) measure(metric string) *Measure {
	return &o.Measures[slices.IndexFunc(o.Measures, func(m Measure) bool { return m.Metric == metric })]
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

// Package naivebayes is the Gaussian naive Bayes classifier.
package naivebayes

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// Plugin describes [NaiveBayes].
var Plugin = interfaces.Define[NaiveBayes](interfaces.Description{
	Name:    "naive-bayes",
	Summary: "Gaussian naive Bayes",
	Details: "Within a class the columns are taken to be independent and normal, with that class's means and variances. " +
		"A class's probability is proportional to its share of the rows times that density. It is scikit-learn's GaussianNB.",
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation:  "John and Langley, Estimating continuous distributions in Bayesian classifiers, UAI 1995",
})

// NaiveBayes scores class c by ln P(c) − ½ Σ (ln σ² + (x − μ)²/σ²) over the columns.
type NaiveBayes struct {
	interfaces.Env
	Smoothing float64 `param:"var_smoothing" default:"1e-9" range:"[1e-100,1e100]" help:"share of the largest variance of a column that is added to every variance"`
}

// A gaussian is one class's density, times its share of the rows.
type gaussian struct {
	mean, precision []float64
	logPeak         float64
}

// Fit implements [interfaces.Classifier].
func (b *NaiveBayes) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	moments, err := classify.ClassMoments(ctx, b.Env, x, y, counts)
	if err != nil {
		return nil, err
	}
	pooled := classify.Pool(moments)
	smoothing := b.Smoothing * slices.Max(pooled.Variance)
	classes := make(gaussians, len(counts))
	for class, m := range moments {
		g := gaussian{m.Mean, make([]float64, x.Dim), math.Log(float64(m.Rows))}
		for k, variance := range m.Variance {
			// A constant column says the same of every class, and would drown the rest.
			if pooled.Variance[k] > 0 {
				g.precision[k] = 1 / (variance + smoothing)
				g.logPeak += math.Log(g.precision[k]) / 2
			}
		}
		classes[class] = g
	}
	return classify.NewModel(b.Env, classify.Shape{Dim: x.Dim, Classes: len(classes)}, batchRows, classes), nil
}

// Load implements [interfaces.Loader].
func (b *NaiveBayes) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	s := classify.Open(state)
	means, precisions := s.Floats("means", s.Classes*s.Dim), s.Within("precisions", s.Classes*s.Dim, 0, math.MaxFloat64)
	peaks := s.Floats("log_peaks", s.Classes)
	if s.Err != nil {
		return nil, s.Err
	}
	classes := make(gaussians, s.Classes)
	for class := range classes {
		classes[class] = gaussian{means[class*s.Dim:][:s.Dim], precisions[class*s.Dim:][:s.Dim], peaks[class]}
	}
	return classify.NewModel(b.Env, s.Shape, batchRows, classes), nil
}

// batchRows is how many rows a thread scores at a time.
const batchRows = 1024

// gaussians holds one for each class.
type gaussians []gaussian

func (classes gaussians) State() interfaces.State {
	var means, precisions, peaks []float64
	for _, g := range classes {
		means, precisions, peaks = append(means, g.mean...), append(precisions, g.precision...), append(peaks, g.logPeak)
	}
	return interfaces.State{"means": {Numbers: means}, "precisions": {Numbers: precisions}, "log_peaks": {Numbers: peaks}}
}

func (classes gaussians) Score(x *interfaces.Vectors, out []float64) {
	for row := range x.Rows {
		scores := out[row*len(classes):][:len(classes)]
		for class := range classes {
			scores[class] = classes[class].logDensity(x.Row(row))
		}
		classify.Softmax(scores)
	}
}

func (g *gaussian) logDensity(row []float32) float64 {
	mean, precision := g.mean[:len(row)], g.precision[:len(row)]
	term := func(k int) float64 {
		d := float64(row[k]) - mean[k]
		return d * d * precision[k]
	}
	sum, k := 0.0, 0
	for ; k+4 <= len(row); k += 4 { // so that the sum waits for one addition in four
		sum += (term(k) + term(k+1)) + (term(k+2) + term(k+3))
	}
	for ; k < len(row); k++ {
		sum += term(k)
	}
	return g.logPeak - sum/2
}

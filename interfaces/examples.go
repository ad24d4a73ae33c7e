package interfaces

import (
	"context"
	"math"
	"slices"
)

// Examples are the labelled rows that a classifier learns from.
type Examples struct {
	X *Vectors
	Y []int
	// Names may name the columns of X.
	Names []string
	// Weights may say how much each row counts. They are positive.
	Weights []float32
	// Offsets may give, for two classes, log odds of class 1 that each row starts
	// from. The model learns what to add to them, and gives only that.
	Offsets []float32
}

// An ExampleFitter is a [Classifier] that takes more than rows and classes. It
// is given weights and offsets only if it declares [Weights] and [Offsets].
type ExampleFitter interface {
	FitExamples(ctx context.Context, examples Examples) (Model, error)
}

// resamplingStream is the stream of the seed that [Fit] draws from.
const resamplingStream = -1

// Fit fits any classifier to the examples. For one that takes no offsets they
// become weights, and one that takes no weights gets resampled rows.
func Fit(ctx context.Context, env Env, classifier Classifier, examples Examples) (Model, error) {
	declared := Declared(classifier)
	if examples.Offsets != nil && !declared.Can(Offsets) {
		examples = examples.withoutOffsets()
	}
	if examples.Weights != nil && !declared.Can(Weights) {
		examples = examples.resampled(env)
	}
	if fitter, ok := classifier.(ExampleFitter); ok {
		return fitter.FitExamples(ctx, examples)
	}
	return classifier.Fit(ctx, examples.X, examples.Y)
}

// withoutOffsets weights each row by the chance that its offset gives the other
// class. The log odds of the weighted rows are then the true ones less the
// offsets (local case-control sampling, Fithian and Hastie 2014).
func (e Examples) withoutOffsets() Examples {
	const leastWeight = 1e-12
	weights, total := make([]float32, len(e.Y)), 0.0
	for i, class := range e.Y {
		weight := 1 / (1 + math.Exp(float64(2*class-1)*float64(e.Offsets[i])))
		if e.Weights != nil {
			weight *= float64(e.Weights[i])
		}
		weights[i] = float32(max(weight, leastWeight))
		total += float64(weights[i])
	}
	// A classifier's penalties are meant for rows that count 1 on average.
	for i := range weights {
		weights[i] *= float32(float64(len(weights)) / total)
	}
	e.Weights, e.Offsets = weights, nil
	return e
}

// resampled draws rows in proportion to their weights, at even steps from a
// random start. It takes the effective sample size, since more would mostly be
// copies, and at least one row of each class.
func (e Examples) resampled(env Env) Examples {
	var sum, squares float64
	for _, weight := range e.Weights {
		sum, squares = sum+float64(weight), squares+float64(weight)*float64(weight)
	}
	step := squares / sum
	var rows []int
	drawn := make([]bool, slices.Max(e.Y)+1)
	ahead := env.Rand(resamplingStream).Float64() * step
	for i, weight := range e.Weights {
		for ahead -= float64(weight); ahead < 0; ahead += step {
			rows, drawn[e.Y[i]] = append(rows, i), true
		}
	}
	for class, present := range drawn {
		if !present {
			rows = append(rows, slices.Index(e.Y, class))
		}
	}
	taken := Examples{X: e.X.Take(rows), Y: takeRows(e.Y, rows), Names: e.Names}
	if e.Offsets != nil {
		taken.Offsets = takeRows(e.Offsets, rows)
	}
	return taken
}

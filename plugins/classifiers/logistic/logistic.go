// Package logistic is the logistic regression classifier.
package logistic

import (
	"context"

	"gonum.org/v1/gonum/optimize"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Plugin describes [Logistic].
var Plugin = interfaces.Define[Logistic](interfaces.Description{
	Name:    "logistic",
	Summary: "Logistic regression with an L2 penalty",
	Details: "It minimises c times the summed cross-entropy plus half the squared norm of the weights, as scikit-learn's " +
		"LogisticRegression does: multinomial for more than two classes, with an intercept that is not penalised. " +
		"The solver is L-BFGS. It works on centred and rescaled columns, which leaves the optimum where it is and " +
		"reaches it whatever their units.",
	Abilities: []interfaces.Ability{interfaces.Weights, interfaces.Offsets, interfaces.Linear, interfaces.Saves},
	Citation:  "Cox, The regression analysis of binary sequences, Journal of the Royal Statistical Society B, 1958",
})

// Logistic minimises C·Σ −wᵢ·ln P(yᵢ | xᵢ) + ½|W|², where P is a softmax of
// Wx + b, plus the row's offset, and wᵢ is its weight.
type Logistic struct {
	interfaces.Env
	C         float64 `param:"c" default:"1" range:"[1e-30,1e30]" help:"inverse strength of the penalty"`
	Tolerance float64 `param:"tol" default:"0.0001" range:"(0,inf)" help:"largest derivative of the mean loss at which to stop"`
	MaxIter   int     `param:"max_iter" default:"1000" range:"[1,inf)" help:"most iterations"`
}

// Fit implements [interfaces.Classifier].
func (l *Logistic) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return l.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

// FitExamples implements [interfaces.ExampleFitter].
func (l *Logistic) FitExamples(ctx context.Context, e interfaces.Examples) (interfaces.Model, error) {
	counts, err := classify.CountExamples(e)
	if err != nil {
		return nil, err
	}
	loss, err := newLoss(ctx, l.Env, e, counts, l.C)
	if err != nil {
		return nil, err
	}
	settings := &optimize.Settings{GradientThreshold: l.Tolerance, MajorIterations: l.MaxIter, Converger: optimize.NeverTerminate{}}
	method := &optimize.LBFGS{Store: 30, GradStopThreshold: l.Tolerance}
	// A line search that fails has reached the limit of precision, at the best point.
	result, err := optimize.Minimize(loss.problem(ctx), loss.start(), settings, method)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if result == nil {
		return nil, err
	}
	if result.Status == optimize.IterationLimit {
		l.Notef("logistic stopped at max_iter = %d before it converged", l.MaxIter)
	}
	return classify.NewAdditiveModel(l.Env, classify.Shape{Dim: e.X.Dim, Classes: len(counts)}, loss.planes(result.X)), nil
}

// Load implements [interfaces.Loader].
func (l *Logistic) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	s := classify.Open(state)
	intercepts := s.Floats("intercepts", classify.Margins(s.Classes))
	weights := s.Floats("weights", len(intercepts)*s.Dim)
	if s.Err != nil {
		return nil, s.Err
	}
	all := make(planes, len(intercepts))
	for i := range all {
		all[i] = plane{weights[i*s.Dim:][:s.Dim], intercepts[i]}
	}
	return classify.NewAdditiveModel(l.Env, s.Shape, all), nil
}

// A plane gives one margin, weights·x + intercept.
type plane struct {
	weights   []float64
	intercept float64
}

// planes holds one for each margin.
type planes []plane

func (all planes) AddMargins(x *interfaces.Vectors, dst []float64) {
	var buffer [blockRows]float64
	for first := 0; first < x.Rows; first += blockRows {
		dots := buffer[:min(blockRows, x.Rows-first)]
		for i, p := range all {
			simd.RowDots(dots, x.Data[first*x.Dim:], p.weights)
			for row, dot := range dots {
				dst[(first+row)*len(all)+i] += dot + p.intercept
			}
		}
	}
}

func (all planes) State() interfaces.State {
	var weights, intercepts []float64
	for _, p := range all {
		weights, intercepts = append(weights, p.weights...), append(intercepts, p.intercept)
	}
	return interfaces.State{"weights": {Numbers: weights}, "intercepts": {Numbers: intercepts}}
}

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
	Citation: "Cox, The regression analysis of binary sequences, Journal of the Royal Statistical Society B, 1958",
})

// Logistic minimises C·Σ −ln P(yᵢ | xᵢ) + ½|W|², where P is a softmax of Wx + b.
type Logistic struct {
	interfaces.Env
	C         float64 `param:"c" default:"1" range:"[1e-30,1e30]" help:"inverse strength of the penalty"`
	Tolerance float64 `param:"tol" default:"0.0001" range:"(0,inf)" help:"largest derivative of the mean loss at which to stop"`
	MaxIter   int     `param:"max_iter" default:"1000" range:"[1,inf)" help:"most iterations"`
}

// Fit implements [interfaces.Classifier].
func (l *Logistic) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	loss, err := newLoss(ctx, l.Env, x, y, counts, l.C)
	if err != nil {
		return nil, err
	}
	settings := &optimize.Settings{GradientThreshold: l.Tolerance, MajorIterations: l.MaxIter, Converger: optimize.NeverTerminate{}}
	method := &optimize.LBFGS{Store: 30, GradStopThreshold: l.Tolerance}
	// A line search that fails has reached the limit of precision, at the best point.
	result, err := optimize.Minimize(loss.problem(ctx), loss.start(counts), settings, method)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if result == nil {
		return nil, err
	}
	if result.Status == optimize.IterationLimit {
		l.Notef("logistic stopped at max_iter = %d before it converged", l.MaxIter)
	}
	planes := loss.planes(result.X)
	shape := classify.Shape{Dim: x.Dim, Classes: len(counts), Batch: 1024}
	return classify.NewModel(l.Env, shape, func(x *interfaces.Vectors, out []float64) {
		classify.FromMargins(margins(planes, x), shape.Classes, out)
	}), nil
}

// A plane gives one margin, weights·x + intercept.
type plane struct {
	weights   []float64
	intercept float64
}

// margins returns each plane's margin for each row in turn.
func margins(planes []plane, x *interfaces.Vectors) []float64 {
	all, dots := make([]float64, x.Rows*len(planes)), make([]float64, x.Rows)
	for i, p := range planes {
		simd.RowDots(dots, x.Data, p.weights)
		for row, dot := range dots {
			all[row*len(planes)+i] = dot + p.intercept
		}
	}
	return all
}

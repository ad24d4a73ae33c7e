package embed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// A plane is the log-odds of a linear model.
type plane struct {
	weights   []float64
	intercept float64
}

func (p plane) at(row []float32) float64 {
	sum := p.intercept
	for d, value := range row {
		sum += p.weights[d] * float64(value)
	}
	return sum
}

// asProduct returns the model's scores as a low-rank matrix, or nil unless the
// classifier declares that it is linear and the operators are polynomials. The
// log-odds of a pair are then
//
//	Σ cᵢ·xᵢ·yᵢ + f(x) + f(y) + intercept,
//
// which is U·C·Uᵀ for the rows U = (x, f(x), 1).
func (m *Embed) asProduct(ctx context.Context, describe describer, model interfaces.Model, x *interfaces.Vectors) (interfaces.Matrix, error) {
	if !interfaces.Declared(m.Classifier).Can(interfaces.Linear) ||
		slices.ContainsFunc(describe.operators, func(op operator) bool { return op.polynomial == nil }) {
		return nil, nil
	}
	logOdds, err := planeOf(ctx, model, x)
	if logOdds == nil {
		return nil, err
	}
	n, dim := describe.vectors.Rows, describe.vectors.Dim
	terms := make([]polynomial, dim)
	for k, op := range describe.operators {
		for d, weight := range logOdds.weights[k*dim:][:dim] {
			terms[d].product += weight * op.polynomial.product
			terms[d].sum += weight * op.polynomial.sum
			terms[d].squares += weight * op.polynomial.squares
		}
	}
	u, c := mat.NewDense(n, dim+2, nil), mat.NewSymDense(dim+2, nil)
	for protein := range n {
		row := u.RawRowView(protein)
		for d, value := range describe.vectors.Row(protein) {
			row[d] = float64(value)
			row[dim] += row[d] * (terms[d].sum + terms[d].squares*row[d])
		}
		row[dim+1] = 1
	}
	for d, term := range terms {
		c.SetSym(d, d, term.product)
	}
	c.SetSym(dim, dim+1, 1)
	c.SetSym(dim+1, dim+1, logOdds.intercept)
	product, err := linalg.FromFactors(ctx, m.Env, n, interfaces.Factors{U: u, C: c})
	return squashed{product}, err
}

// planeOf reads a linear model's weights from its probabilities one step along each
// axis from the mean of x, so it serves a model in any process or language. It
// returns nil if they are too near 0 or 1 for that.
func planeOf(ctx context.Context, model interfaces.Model, x *interfaces.Vectors) (*plane, error) {
	// Nearer than this to 0 or 1, a probability has lost most digits of its log-odds.
	const leastProbability = 1e-9
	probes := axisSteps(x)
	p, err := model.Probabilities(ctx, probes)
	if err != nil {
		return nil, err
	}
	if slices.Min(p) < leastProbability {
		return nil, nil
	}
	logOdds := func(probe int) float64 { return math.Log(p[2*probe+1] / p[2*probe]) }
	fit, mean := plane{weights: make([]float64, x.Dim)}, probes.Row(x.Dim)
	for d := range fit.weights {
		fit.weights[d] = (logOdds(d) - logOdds(x.Dim)) / (float64(probes.Row(d)[d]) - float64(mean[d]))
	}
	fit.intercept = logOdds(x.Dim) - fit.at(mean)
	return &fit, nil
}

// axisSteps returns, for each column, the mean row moved along that column by
// about its spread, and then the mean row itself.
func axisSteps(x *interfaces.Vectors) *interfaces.Vectors {
	mean, squares := rows.Mean(x, x.Has), make([]float64, x.Dim)
	for i := range x.Rows {
		for d, value := range x.Row(i) {
			squares[d] += float64(value-mean[d]) * float64(value-mean[d])
		}
	}
	steps := &interfaces.Vectors{Rows: x.Dim + 1, Dim: x.Dim, Data: slices.Repeat(mean, x.Dim+1)}
	for d := range x.Dim {
		steps.Row(d)[d] += float32(math.Sqrt(squares[d] / float64(x.Rows)))
		if steps.Row(d)[d] == mean[d] { // a constant column
			steps.Row(d)[d] += max(mean[d], -mean[d], 1)
		}
	}
	return steps
}

// squashed turns a matrix of log-odds into probabilities.
type squashed struct{ interfaces.Matrix }

func (m squashed) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if err := m.Matrix.Rows(ctx, block, dst); err != nil {
		return err
	}
	for a, n := block.Start, m.Size(); a < block.End; a++ {
		squash(dst[(a-block.Start)*n:][block.FirstColumn(a):n])
	}
	return nil
}

func (m squashed) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if err := m.Matrix.Entries(ctx, pairs, dst); err != nil {
		return err
	}
	squash(dst[:len(pairs)])
	return nil
}

func squash(logOdds []float64) {
	for i, value := range logOdds {
		logOdds[i] = classify.Sigmoid(value)
	}
}

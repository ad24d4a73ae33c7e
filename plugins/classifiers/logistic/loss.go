package logistic

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

const (
	// blockRows is how many rows stay in the cache from their margins to their
	// gradient. A product of that many numbers up to 2 is finite.
	blockRows = 256
	// mostTasks bounds the partial sums that an evaluation keeps.
	mostTasks = 32
)

// loss is the objective over its size and C. Its variables are, for each plane,
// the weights over their units and then the margin of the mean row.
type loss struct {
	interfaces.Examples
	env           interfaces.Env
	size, penalty float64
	intercepts    []float64 // the best ones without any column
	mean, units   []float64
}

func newLoss(ctx context.Context, env interfaces.Env, e interfaces.Examples, counts []int, c float64) (*loss, error) {
	moments, err := classify.ClassMoments(ctx, env, e.X, e.Y, counts)
	if err != nil {
		return nil, err
	}
	all := classify.Pool(moments)
	l := &loss{Examples: e, env: env, size: float64(e.X.Rows), mean: all.Mean, units: make([]float64, e.X.Dim)}
	if e.Weights != nil {
		// Weights often stand for millions of rows of one class. Their mean loss is
		// so flat that any start would pass for the optimum.
		l.size = float64(len(counts)) * slices.Min(classify.ClassWeights(e.Y, e.Weights))
	}
	l.penalty, l.intercepts = 1/(c*l.size), classify.Intercepts(e.Y, e.Weights, e.Offsets)
	for k, variance := range all.Variance {
		if variance > 0 { // the intercept does a constant column's work for free
			l.units[k] = 1 / math.Sqrt(variance+4*l.penalty)
		}
	}
	return l, nil
}

// start returns the variables that predict the classes' shares.
func (l *loss) start() []float64 {
	width := l.X.Dim + 1
	variables := make([]float64, len(l.intercepts)*width)
	for i, intercept := range l.intercepts {
		variables[i*width+l.X.Dim] = intercept
	}
	return variables
}

func (l *loss) planes(variables []float64) (all planes) {
	for own := range slices.Chunk(variables, l.X.Dim+1) {
		p := plane{make([]float64, l.X.Dim), own[l.X.Dim]}
		for k, unit := range l.units {
			p.weights[k] = own[k] * unit
			p.intercept -= p.weights[k] * l.mean[k]
		}
		all = append(all, p)
	}
	return all
}

// problem finds value and gradient together, though the solver asks for them apart.
func (l *loss) problem(ctx context.Context) optimize.Problem {
	var at, gradient []float64
	var value float64
	var err error
	move := func(variables []float64) {
		if !slices.Equal(at, variables) {
			at = slices.Clone(variables)
			value, gradient, err = l.evaluate(ctx, variables)
		}
	}
	return optimize.Problem{
		Func:   func(variables []float64) float64 { move(variables); return value },
		Grad:   func(dst, variables []float64) { move(variables); copy(dst, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, err },
	}
}

func (l *loss) evaluate(ctx context.Context, variables []float64) (value float64, gradient []float64, err error) {
	planes, dim, rows := l.planes(variables), l.X.Dim, l.X.Rows
	size := max((rows+mostTasks-1)/mostTasks, 4*blockRows)
	var values [mostTasks]float64
	var sums [mostTasks][]float64
	err = l.env.ParallelRanges(ctx, rows, size, func(_, start, end int) error {
		task := start / size
		sums[task] = make([]float64, len(variables))
		for first := start; first < end; first += blockRows {
			values[task] += l.addBlock(sums[task], planes, first, min(first+blockRows, end))
		}
		return nil
	})
	gradient = make([]float64, len(variables))
	for task, sum := range sums {
		if sum != nil {
			value += values[task] / l.size
			floats.AddScaled(gradient, 1/l.size, sum)
		}
	}
	for i, p := range planes {
		own := gradient[i*(dim+1):]
		for k, weight := range p.weights {
			value += l.penalty * weight * weight / 2
			own[k] = (own[k] - l.mean[k]*own[dim] + l.penalty*weight) * l.units[k]
		}
	}
	return value, gradient, err
}

// addBlock returns the cross-entropy of some rows, and adds its derivatives by
// each plane's weights and intercept to sums.
func (l *loss) addBlock(sums []float64, planes planes, start, end int) float64 {
	x, dim := l.X.Slice(start, end), l.X.Dim
	residuals := make([]float64, x.Rows*len(planes))
	for row := 0; row < x.Rows && l.Offsets != nil; row++ {
		residuals[row] = float64(l.Offsets[start+row])
	}
	planes.AddMargins(x, residuals)
	var value float64
	if l.Weights == nil {
		value = toResiduals(residuals, l.Y[start:end])
	} else {
		value = toWeightedResiduals(residuals, l.Y[start:end], l.Weights[start:end])
	}
	var own [blockRows]float64
	for i := range planes {
		for row := range x.Rows {
			own[row] = residuals[row*len(planes)+i]
			sums[i*(dim+1)+dim] += own[row]
		}
		simd.AddRows(sums[i*(dim+1):][:dim], own[:x.Rows], x.Row)
	}
	return value
}

// toWeightedResiduals is [toResiduals] with each row's part times its weight.
func toWeightedResiduals(margins []float64, y []int, weights []float32) (value float64) {
	width := len(margins) / len(y)
	for row, weight := range weights {
		own := margins[row*width:][:width]
		value += float64(weight) * toResiduals(own, y[row:row+1])
		for i := range own {
			own[i] *= float64(weight)
		}
	}
	return value
}

// toResiduals replaces margins by probability less truth, and returns the cross-entropy.
func toResiduals(margins []float64, y []int) (value float64) {
	if classes := len(margins) / len(y); classes > 1 {
		for row, class := range y {
			own := margins[row*classes:][:classes]
			value -= own[class]
			value += classify.Softmax(own)
			own[class]--
		}
		return value
	}
	product := 1.0 // of the terms whose logarithms are summed
	for row, margin := range margins {
		size, truth := math.Abs(margin), float64(y[row])
		total := 1 + math.Exp(-size)
		product *= total
		value += (size+margin)/2 - truth*margin
		margins[row] = 0.5 + math.Copysign(1/total-0.5, margin) - truth
	}
	return value + math.Log(product)
}

package cocomplex

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/trees"
)

var (
	pairTrees = trees.Boosting{Rounds: 40, LearningRate: 0.15, Depth: 4, Lambda: 30, MinChildWeight: 5, ColumnShare: 0.5}
	setTrees  = trees.Boosting{Rounds: 60, LearningRate: 0.12, Depth: 4, Lambda: 50, MinChildWeight: 10, ColumnShare: 0.4, RowShare: 0.5}
	// These are not cross-fitted, so they are kept too small to learn single sets.
	noveltyTrees = trees.Boosting{Rounds: 30, LearningRate: 0.2, Depth: 3, Lambda: 50, MinChildWeight: 20}
)

// mostExamples is about the number of rows that a model learns from.
const mostExamples = 16_000

// An example says what a row teaches, and which fold's trees score it.
type example struct {
	target, weight float32
	fold           int
}

// crossFit corrects each row's log-odds by trees that saw no row of its fold.
func (p *Predictor) crossFit(
	ctx context.Context, stage string, boosting trees.Boosting,
	x *interfaces.Vectors, exampleOf func(row int) example, trust float64, odds []float64,
) error {
	examples, corrections := make([]example, x.Rows), make([]float64, x.Rows)
	if err := p.eachRow(ctx, stage, x.Rows, func(i int) { examples[i] = exampleOf(i) }); err != nil {
		return err
	}
	var done atomic.Int64
	err := p.Parallel(ctx, folds, func(_, fold int) error {
		correct, err := p.fit(ctx, boosting, x, examples, odds, fold)
		if err != nil {
			return err
		}
		const batch = 256
		own, rows := interfaces.NewVectors(0, x.Dim), []int(nil)
		for i, e := range examples {
			if e.fold == fold {
				own.Rows, own.Data, rows = own.Rows+1, append(own.Data, x.Row(i)...), append(rows, i)
			}
			if own.Rows == batch || i == x.Rows-1 {
				for k, correction := range correct(own) {
					corrections[rows[k]] = correction
				}
				own.Rows, own.Data, rows = 0, own.Data[:0], rows[:0]
			}
		}
		p.Progress(stage, int(done.Add(1)), folds)
		return nil
	})
	for i, correction := range corrections {
		odds[i] += trust * correction
	}
	return err
}

// A corrector returns what should be added to the log-odds of each row.
type corrector func(x *interfaces.Vectors) []float64

// fit learns from the rows outside a fold. It takes the positives and the hard
// negatives, which the present odds favour, and a weighted sample of the rest.
//
// The corrector leaves out the mean shift of the odds, which only measures how
// many of the true complexes happen to be known.
func (p *Predictor) fit(
	ctx context.Context, boosting trees.Boosting, x *interfaces.Vectors, examples []example, odds []float64, without int,
) (corrector, error) {
	interest := func(i int) float64 {
		switch {
		case examples[i].fold == without:
			return 0
		case examples[i].target > 0:
			return 1
		}
		return math.Sqrt(0.01 + classify.Sigmoid(odds[i]))
	}
	total := 0.0
	for i := range examples {
		total += interest(i)
	}
	env := interfaces.Env{Seed: p.Rand(2 + without).Uint64(), Memory: p.Memory}
	rng, train, loss := env.Rand(2), interfaces.NewVectors(0, x.Dim), &correction{}
	for i, e := range examples {
		if chance := min(1, ratio(interest(i)*mostExamples, total)); rng.Float64() < chance {
			e.weight /= float32(chance)
			train.Rows, train.Data = train.Rows+1, append(train.Data, x.Row(i)...)
			loss.examples, loss.odds = append(loss.examples, e), append(loss.odds, odds[i])
		}
	}
	if train.Rows == 0 {
		return func(x *interfaces.Vectors) []float64 { return make([]float64, x.Rows) }, nil
	}
	loss.center()
	model, err := boosting.Fit(ctx, env, train, loss)
	return func(x *interfaces.Vectors) []float64 {
		corrections := make([]float64, x.Rows)
		model.Margins(x, corrections)
		return corrections
	}, err
}

// correction is the cross-entropy of targets between 0 and 1, where the trees
// add to given log-odds.
type correction struct {
	examples []example
	odds     []float64
}

// center shifts the odds to the level of the targets, by damped Newton steps.
func (c *correction) center() {
	for range 8 {
		gradient, hessian := 0.0, 1.0
		for i, e := range c.examples {
			q := classify.Sigmoid(c.odds[i])
			gradient += float64(e.weight) * (q - float64(e.target))
			hessian += float64(e.weight) * q * (1 - q)
		}
		step := max(-1, min(gradient/hessian, 1))
		for i := range c.odds {
			c.odds[i] -= step
		}
	}
}

func (c *correction) Start() []float64 { return []float64{0} }

func (c *correction) Derivatives(ctx context.Context, _ interfaces.Env, margins, gradients, hessians [][]float32) error {
	const leastHessian = 1e-9
	for i, e := range c.examples {
		q := float32(classify.Sigmoid(c.odds[i] + float64(margins[0][i])))
		gradients[0][i], hessians[0][i] = e.weight*(q-e.target), e.weight*(q*(1-q)+leastHessian)
	}
	return ctx.Err()
}

// probabilities overwrites log-odds with their probabilities.
func probabilities(odds []float64) []float64 {
	for i, x := range odds {
		odds[i] = classify.Sigmoid(x)
	}
	return odds
}

func (p *Predictor) eachRow(ctx context.Context, stage string, rows int, do func(i int)) error {
	const rowsPerTask = 1024
	return p.ParallelRanges(ctx, rows, rowsPerTask, func(_, start, end int) error {
		for i := start; i < end; i++ {
			do(i)
		}
		p.Progress(stage, end, rows)
		return nil
	})
}

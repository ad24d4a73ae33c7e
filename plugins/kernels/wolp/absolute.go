package wolp

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// leastAbsolute solves the linear program of least absolute differences by
// Mehrotra's predictor-corrector method, laid out as Portnoy and Koenker (1997)
// do for regression. A step solves one equation for each kernel, however many
// pairs there are.
func (r regression) leastAbsolute(ctx context.Context) ([]float64, error) {
	const mostSteps, relativeGap, absoluteGap = 200, 1e-10, 1e-14
	lp := newProgram(r)
	for step := 0; step < mostSteps && ctx.Err() == nil; step++ {
		gap := floats.Dot(lp.room, lp.over) + floats.Dot(lp.used, lp.under)
		if gap < relativeGap*floats.Dot(r.count, lp.over[:len(r.count)])+absoluteGap {
			break
		}
		if err := lp.step(gap); err != nil {
			return nil, err
		}
	}
	return lp.beta[:len(r.columns)], ctx.Err()
}

// A program is the dual of the regression: maximise yᵀd with Xᵀd = 0 and each dᵢ
// between bounds. A pair's bounds are ±count. Each weight adds a row that is 1 in
// its column, with bounds 0 and large, which keeps it from going negative.
type program struct {
	columns     [][]float64 // X; the last is the constant
	beta        []float64   // the weights and the constant
	d           []float64
	used, room  []float64 // how far d is from its lower and its upper bound
	over, under []float64 // the residual y − X·beta is over − under

	scaling []float64 // each row's weight in the normal equations
	scaled  []float64 // a buffer
	move    direction
}

type direction struct{ beta, d, over, under []float64 }

func newProgram(r regression) *program {
	const large = 2 // no slope of the loss exceeds 1, since the columns have variance 1
	p, pairs := len(r.columns), len(r.y)
	vector := func() []float64 { return make([]float64, pairs+p) }
	lp := &program{
		beta: make([]float64, p+1), d: vector(), used: vector(), room: vector(), over: vector(), under: vector(),
		scaling: vector(), scaled: vector(), move: direction{d: vector(), over: vector(), under: vector()},
	}
	for _, column := range append(slices.Clip(r.columns), slices.Repeat([]float64{1}, pairs)) {
		lp.columns = append(lp.columns, slices.Concat(column, make([]float64, p)))
	}
	// The start is near the central path: all products of slack and multiplier are alike.
	centre := 1 / float64(pairs)
	for i, y := range r.y {
		lp.used[i], lp.room[i] = r.count[i], r.count[i]
		lp.over[i], lp.under[i] = max(y, 0)+centre/r.count[i], max(-y, 0)+centre/r.count[i]
	}
	for k := range p {
		i := pairs + k
		lp.columns[k][i] = 1
		lp.d[i], lp.used[i], lp.room[i] = centre, centre, large-centre
		lp.over[i], lp.under[i] = 1, 1
	}
	return lp
}

func (lp *program) step(gap float64) error {
	const shortOfBound = 0.9995
	move := &lp.move
	for i := range lp.scaling {
		lp.scaling[i] = 1 / (lp.over[i]/lp.room[i] + lp.under[i]/lp.used[i])
	}
	normal := normalMatrix(lp.columns, lp.scaling)

	clear(move.d)
	if err := lp.aim(normal, 0); err != nil {
		return err
	}
	forD, forBeta := lp.longestSteps()
	predicted := 0.0
	for i, change := range move.d {
		predicted += (lp.room[i]-forD*change)*(lp.over[i]+forBeta*move.over[i]) + (lp.used[i]+forD*change)*(lp.under[i]+forBeta*move.under[i])
	}
	progress := predicted / gap
	if err := lp.aim(normal, progress*progress*progress*gap/float64(2*len(lp.d))); err != nil {
		return err
	}

	forD, forBeta = lp.longestSteps()
	forD, forBeta = shortOfBound*forD, shortOfBound*forBeta
	floats.AddScaled(lp.d, forD, move.d)
	floats.AddScaled(lp.used, forD, move.d)
	floats.AddScaled(lp.room, -forD, move.d)
	floats.AddScaled(lp.beta, forBeta, move.beta)
	floats.AddScaled(lp.over, forBeta, move.over)
	floats.AddScaled(lp.under, forBeta, move.under)
	return nil
}

// aim sets the move to Newton's step towards room·over = used·under = centre,
// corrected by the second-order terms of the move before.
func (lp *program) aim(normal *mat.SymDense, centre float64) (err error) {
	move := &lp.move
	for i, before := range move.d {
		move.over[i] = (centre+before*move.over[i])/lp.room[i] - lp.over[i]
		move.under[i] = (centre-before*move.under[i])/lp.used[i] - lp.under[i]
		move.d[i] = move.under[i] - move.over[i]
	}
	right := make([]float64, len(lp.columns))
	floats.MulTo(lp.scaled, move.d, lp.scaling)
	floats.Add(lp.scaled, lp.d)
	for k, column := range lp.columns {
		right[k] = floats.Dot(column, lp.scaled)
	}
	if move.beta, err = solveNormal(normal, right); err != nil {
		return err
	}
	for k, column := range lp.columns {
		floats.AddScaled(move.d, -move.beta[k], column)
	}
	for i, scaling := range lp.scaling {
		move.d[i] *= scaling
		move.over[i] += lp.over[i] / lp.room[i] * move.d[i]
		move.under[i] -= lp.under[i] / lp.used[i] * move.d[i]
	}
	return nil
}

// longestSteps returns the shares of the move, up to 1, at which d and the
// residuals first meet a bound.
func (lp *program) longestSteps() (forD, forBeta float64) {
	within := func(step, value, change float64) float64 {
		if value+step*change < 0 {
			return -value / change
		}
		return step
	}
	forD, forBeta = 1, 1
	for i, change := range lp.move.d {
		forD = within(within(forD, lp.used[i], change), lp.room[i], -change)
		forBeta = within(within(forBeta, lp.over[i], lp.move.over[i]), lp.under[i], lp.move.under[i])
	}
	return forD, forBeta
}

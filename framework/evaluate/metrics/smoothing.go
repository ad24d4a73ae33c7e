package metrics

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// soften moves the counts half a pair away from all found and none found, as Platt
// (1999) does, so that a perfect ranking has finite log odds. It reports
// whether there are pairs of both kinds.
func soften(bands []band) bool {
	var found, missed float64
	for _, b := range bands {
		found, missed = found+b.found, missed+b.weight-b.found
	}
	for i, b := range bands {
		bands[i].found = b.found*(found+0.5)/(found+1) + (b.weight-b.found)*0.5/(missed+1)
	}
	return found > 0 && missed > 0
}

// smoothed replaces each band's count of found pairs by the expected one.
func smoothed(bands []band) []band {
	if !soften(bands) {
		return nil
	}
	n := len(bands)
	// The penalty is the integral of the squared second derivative of the log odds.
	identity, penalty := mat.NewDense(n, n, nil), mat.NewSymDense(n, nil)
	for i := range n {
		identity.Set(i, i, 1)
		if i > 0 && i < n-1 {
			before, after := bands[i].position-bands[i-1].position, bands[i+1].position-bands[i].position
			bend := make([]float64, n)
			bend[i-1], bend[i], bend[i+1] = 1/before, -1/before-1/after, 1/after
			penalty.SymRankOne(penalty, stiffness*2/(before+after), mat.NewVecDense(n, bend))
		}
	}
	logOdds := fitLogistic(bands, identity, penalty, mat.NewVecDense(n, nil))
	for i := range bands {
		bands[i].found = bands[i].weight * sigmoid(logOdds.AtVec(i))
	}
	poolViolators(bands)
	return bands
}

// poolViolators makes the found shares fall, by averaging over any stretch where they rise.
func poolViolators(bands []band) {
	type pool struct {
		first         int
		weight, found float64
	}
	var pools []pool
	for i, b := range bands {
		p := pool{i, b.weight, b.found}
		for last := len(pools) - 1; last >= 0 && pools[last].found/pools[last].weight < p.found/p.weight; last-- {
			p, pools = pool{pools[last].first, pools[last].weight + p.weight, pools[last].found + p.found}, pools[:last]
		}
		pools = append(pools, p)
		for j := p.first; j <= i; j++ {
			bands[j].found = bands[j].weight * p.found / p.weight
		}
	}
}

// fitLine returns the log odds as a line in the bands' positions. Its slope has a
// normal prior, and is not negative.
func fitLine(bands []band, usualSlope, precision float64) (intercept, slope float64) {
	const fixed = 1e12 // the precision of a slope that is given
	design := mat.NewDense(len(bands), 2, nil)
	for i, b := range bands {
		design.SetRow(i, []float64{1, b.position})
	}
	line := fitLogistic(bands, design, mat.NewSymDense(2, []float64{0, 0, 0, precision}), mat.NewVecDense(2, []float64{0, usualSlope}))
	if line.AtVec(1) < 0 && precision < fixed {
		return fitLine(bands, 0, fixed)
	}
	return line.AtVec(0), max(line.AtVec(1), 0)
}

// fitLogistic minimises, by Newton's method, the cross-entropy of the bands under
// the log odds design·x, plus ½(x − prior)ᵀ·penalty·(x − prior).
func fitLogistic(bands []band, design *mat.Dense, penalty *mat.SymDense, prior *mat.VecDense) *mat.VecDense {
	const (
		mostSteps, tolerance = 200, 1e-6
		// longestStep, in log odds, keeps a step from overshooting where the loss is flat.
		longestStep = 1.0
		// leastCurvature keeps the equations solvable where a band is all but certain.
		leastCurvature = 1e-9
	)
	x := mat.NewVecDense(prior.Len(), nil)
	for range mostSteps {
		var logOdds, gradient, step mat.VecDense
		var weighted, hessian mat.Dense
		logOdds.MulVec(design, x)
		step.SubVec(x, prior)
		gradient.MulVec(penalty, &step)
		curvatures := make([]float64, len(bands))
		for i, b := range bands {
			p := sigmoid(logOdds.AtVec(i))
			gradient.AddScaledVec(&gradient, b.weight*p-b.found, design.RowView(i))
			curvatures[i] = b.weight*p*(1-p) + leastCurvature
		}
		weighted.Apply(func(i, _ int, value float64) float64 { return curvatures[i] * value }, design)
		hessian.Mul(design.T(), &weighted)
		hessian.Add(&hessian, penalty)
		_ = step.SolveVec(&hessian, &gradient) // it only warns of a poor condition
		logOdds.MulVec(design, &step)
		length := mat.Norm(&logOdds, math.Inf(1))
		if !(length > tolerance) {
			break
		}
		x.AddScaledVec(x, -min(1, longestStep/length), &step)
	}
	return x
}

package svc

import "math"

// A sigmoid turns a decision value into the probability of the label +1.
type sigmoid struct{ slope, intercept float64 }

const (
	leastProbability = 1e-7
	// leastSlope keeps the machine's ranking when cross-validation finds no signal.
	leastSlope = 1e-3
)

func (s sigmoid) at(decision float64) float64 {
	return probabilityOf(s.oddsAgainst(decision))
}

func (s sigmoid) oddsAgainst(decision float64) float64 {
	const clipped = 17 // log odds beyond those of leastProbability
	switch logOdds := s.slope*decision + s.intercept; {
	case logOdds < -clipped:
		return math.Inf(1)
	case logOdds > clipped:
		return 0
	default:
		return math.Exp(-logOdds)
	}
}

func probabilityOf(oddsAgainst float64) float64 {
	switch p := 1 / (1 + oddsAgainst); {
	case p < leastProbability:
		return leastProbability
	case p > 1-leastProbability:
		return 1 - leastProbability
	default:
		return p
	}
}

// fitSigmoid is Platt's method, by Newton steps with backtracking as in Lin, Lin
// and Weng (2007). Its targets stay short of 0 and 1, more so for a small class.
func fitSigmoid(decisions, y []float64) sigmoid {
	var positives float64
	for _, label := range y {
		positives += max(label, 0)
	}
	negatives, targets := float64(len(y))-positives, make([]float64, len(y))
	for i, label := range y {
		if targets[i] = 1 / (negatives + 2); label > 0 {
			targets[i] = (positives + 1) / (positives + 2)
		}
	}
	prior := math.Log((positives + 1) / (negatives + 1))
	s := sigmoid{0, prior}
	loss, step, descent := s.newton(decisions, targets)
	for size, tries := 1.0, 0; tries < 200 && size*descent > 1e-10*loss; tries++ {
		next := sigmoid{s.slope + size*step.slope, s.intercept + size*step.intercept}
		if nextLoss, nextStep, nextDescent := next.newton(decisions, targets); nextLoss < loss-1e-4*size*descent {
			s, loss, step, descent, size = next, nextLoss, nextStep, nextDescent, 1
		} else {
			size /= 2
		}
	}
	if s.slope <= 0 {
		return sigmoid{leastSlope, prior}
	}
	return s
}

// newton returns the cross-entropy, the Newton step, and the rate of descent along it.
func (s sigmoid) newton(decisions, targets []float64) (loss float64, step sigmoid, descent float64) {
	const ridge = 1e-12
	var g sigmoid
	hss, hsi, hii := ridge, 0.0, ridge
	for i, decision := range decisions {
		margin := s.slope*decision + s.intercept
		odds := math.Exp(-math.Abs(margin))
		p := 0.5 + math.Copysign(1/(1+odds)-0.5, margin)
		loss += max(margin, 0) - targets[i]*margin + math.Log(1+odds)
		residual, curvature := p-targets[i], p*(1-p)
		g = sigmoid{g.slope + residual*decision, g.intercept + residual}
		hss, hsi, hii = hss+curvature*decision*decision, hsi+curvature*decision, hii+curvature
	}
	determinant := hss*hii - hsi*hsi
	step = sigmoid{(hsi*g.intercept - hii*g.slope) / determinant, (hsi*g.slope - hss*g.intercept) / determinant}
	return loss, step, -(g.slope*step.slope + g.intercept*step.intercept)
}

// couple writes the p that minimises Σ (wins[j][i]·pᵢ − wins[i][j]·pⱼ)² and sums to
// 1, where wins[i][j] is the probability of class i against class j. It is the
// second method of Wu, Lin and Weng (JMLR 2004), by their Algorithm 2.
func couple(wins [][]float64, p []float64) {
	// row returns (Qp)ᵢ and Qᵢᵢ, where pᵀQp is half of that sum.
	row := func(i int) (product, diagonal float64) {
		for j, share := range p {
			diagonal += wins[j][i] * wins[j][i]
			product -= wins[j][i] * wins[i][j] * share
		}
		return product + diagonal*p[i], diagonal
	}
	objective := 0.0
	for i := range p {
		p[i] = 1 / float64(len(p))
	}
	for i := range p {
		product, _ := row(i)
		objective += p[i] * product
	}
	for round, worst := 0, 1.0; round < 100 && worst > 1e-7; round++ {
		worst = 0
		for i := range p {
			product, diagonal := row(i)
			change := max((objective-product)/diagonal, -p[i])
			worst = max(worst, math.Abs(change))
			p[i] += change
			objective = (objective + change*(change*diagonal+2*product)) / ((1 + change) * (1 + change))
			for j := range p {
				p[j] /= 1 + change
			}
		}
	}
}

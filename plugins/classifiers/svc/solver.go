package svc

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// workingRows is the most rows that are optimised together.
const workingRows = 512

// A solver maximises the dual in the variables β = α·y by decomposition (Joachims
// 1999): it solves for the rows that violate optimality most with the others held,
// then updates every row's gradient in one pass.
type solver struct {
	*problem
	env       interfaces.Env
	tolerance float64
	maxSteps  int
	// isFold says that others run beside it, so it only reads the cache, and is silent.
	isFold bool

	beta, low, high []float64 // low ≤ β ≤ high
	gradient        []float64 // y − Σ β·K
	// These are +Inf for a β on that bound, else 0, which spares branches that cannot be predicted.
	cannotRise, cannotFall []float32
}

func (p *problem) newSolver(env interfaces.Env, c, tolerance float64, maxSteps int) *solver {
	const largestCost = 1e9 // as good as a hard margin, and safe in a float32 sum
	n := len(p.y)
	s := &solver{problem: p, env: env, tolerance: tolerance, maxSteps: maxSteps, gradient: slices.Clone(p.y)}
	s.beta, s.low, s.high = make([]float64, n), make([]float64, n), make([]float64, n)
	for row, label := range p.y {
		bound := label * min(c, largestCost)
		s.low[row], s.high[row] = min(bound, 0), max(bound, 0)
	}
	s.findBarriers()
	return s
}

func (s *solver) findBarriers() {
	s.cannotRise, s.cannotFall = make([]float32, len(s.beta)), make([]float32, len(s.beta))
	for row, beta := range s.beta {
		if beta >= s.high[row] {
			s.cannotRise[row] = float32(math.Inf(1))
		}
		if beta <= s.low[row] {
			s.cannotFall[row] = float32(math.Inf(1))
		}
	}
}

// without returns a solver in which the held-out rows have no say. It starts as
// near to s as the constraints allow.
func (s *solver) without(ctx context.Context, heldOut func(row int) bool) (*solver, error) {
	part := *s
	part.beta, part.low, part.high, part.gradient = slices.Clone(s.beta), slices.Clone(s.low), slices.Clone(s.high), slices.Clone(s.gradient)
	changes, lost := make([]float64, len(s.beta)), 0.0
	for row, beta := range s.beta {
		if heldOut(row) {
			part.beta[row], part.low[row], part.high[row] = 0, 0, 0
			changes[row], lost = -beta, lost+beta
		}
	}
	// Rows of the class that lost less give up as much, so that β sums to 0 again.
	for row, beta := range part.beta {
		if beta*lost < 0 {
			changes[row] = math.Copysign(min(math.Abs(beta), math.Abs(lost)), lost)
			part.beta[row], lost = beta+changes[row], lost-changes[row]
		}
	}
	part.findBarriers()
	err := part.subtract(ctx, s.env, part.gradient, changes)
	// Its decision values only place a sigmoid, which the last digits do not move.
	top, bottom := part.extremes()
	part.isFold, part.tolerance = true, max(s.tolerance, min((top-bottom)/100, 0.02))
	return &part, err
}

// solve reports whether it met the tolerance within the steps allowed.
func (s *solver) solve(ctx context.Context) (converged bool, err error) {
	sub, changes := newSubproblem(min(len(s.y), workingRows), s.rows.Dim), make([]float64, len(s.y))
	var working []int
	for steps, percent := 0, 0; steps < s.maxSteps; {
		top, bottom := s.extremes()
		if top-bottom < s.tolerance {
			return true, nil
		}
		working = s.chooseRows(working, top, bottom)
		sub.load(s, working)
		taken := sub.solve(max(s.tolerance/2, (top-bottom)/10), min(10*workingRows, s.maxSteps-steps))
		if taken == 0 {
			return true, nil // what remains is below the precision of the kernel
		}
		steps += taken
		clear(changes)
		for i, row := range working {
			changes[row], s.beta[row] = sub.beta[i]-s.beta[row], sub.beta[i]
			s.cannotRise[row], s.cannotFall[row] = sub.cannotRise[i], sub.cannotFall[i]
		}
		if !s.isFold {
			// The violation starts at 2, and falls about geometrically.
			percent = max(percent, int(100*math.Log(2/(top-bottom))/math.Log(2/s.tolerance)))
			s.env.Progress("fitting svc", percent, 100)
			moved, _ := nonzero(changes)
			if err := s.remember(ctx, s.env, moved); err != nil {
				return false, err
			}
		}
		if err := s.subtract(ctx, s.env, s.gradient, changes); err != nil {
			return false, err
		}
	}
	return false, nil
}

// extremes returns the largest gradient of a row whose β can rise, and the least
// of one whose β can fall. At the optimum the first is not above the second.
func (s *solver) extremes() (top, bottom float64) {
	top, bottom = math.Inf(-1), math.Inf(1)
	for row, gradient := range s.gradient {
		if gradient-float64(s.cannotRise[row]) > top {
			top = gradient
		}
		if gradient+float64(s.cannotFall[row]) < bottom {
			bottom = gradient
		}
	}
	return top, bottom
}

func (s *solver) isFree(row int) bool { return s.low[row] < s.beta[row] && s.beta[row] < s.high[row] }

// chooseRows keeps the newest rows of the last working set that are off their
// bounds, which prevents zigzags, and adds the worst violators on both sides.
func (s *solver) chooseRows(last []int, top, bottom float64) []int {
	kept := slices.DeleteFunc(last, func(row int) bool { return !s.isFree(row) })
	kept = kept[:min(len(kept), workingRows/2)]
	taken := make([]bool, len(s.y))
	for _, row := range kept {
		taken[row] = true
	}
	room := (workingRows - len(kept)) / 2
	// The lists hold each violation's size, whose digits float32 does not lose.
	var rising, falling shortlist.List
	rising.ResetFrom(room, math.SmallestNonzeroFloat32)
	falling.ResetFrom(room, math.SmallestNonzeroFloat32)
	for row, gradient := range s.gradient {
		if violation := float32(gradient-bottom) - s.cannotRise[row]; violation >= rising.Bar() && !taken[row] {
			rising.Offer(int32(row), violation)
		}
		if violation := float32(top-gradient) - s.cannotFall[row]; violation >= falling.Bar() && !taken[row] {
			falling.Offer(int32(row), violation)
		}
	}
	var working []int
	for _, violator := range slices.Concat(rising.Items(), falling.Items()) {
		if row := int(violator.ID()); !taken[row] {
			working, taken[row] = append(working, row), true
		}
	}
	return append(working, kept...)
}

// bias is the gradient of the rows off their bounds, or else the middle of the
// range that optimality leaves.
func (s *solver) bias() float64 {
	var sum, count float64
	for row, gradient := range s.gradient {
		if s.isFree(row) {
			sum, count = sum+gradient, count+1
		}
	}
	if count > 0 {
		return sum / count
	}
	top, bottom := s.extremes()
	return (top + bottom) / 2
}

// decisions returns every row's decision value, held out or not.
func (s *solver) decisions() []float64 {
	decisions, bias := make([]float64, len(s.y)), s.bias()
	for row, gradient := range s.gradient {
		decisions[row] = s.y[row] - gradient + bias
	}
	return decisions
}

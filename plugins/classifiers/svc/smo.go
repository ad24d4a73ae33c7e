package svc

import (
	"math"

	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A subproblem is the dual in a few rows, with their kernel matrix.
type subproblem struct {
	size   int // the rows in use, padded to whole strips
	strips []simd.Strip
	matrix []float32

	beta, low, high, gradient []float64
	rounded, diagonal         []float32
	cannotRise, cannotFall    []float32 // +Inf if so, else 0
}

func newSubproblem(rows, dim int) *subproblem {
	strips := classify.NewStrips(rows, dim)
	n := len(strips) * simd.StripRows
	wide, narrow := func() []float64 { return make([]float64, n) }, func() []float32 { return make([]float32, n) }
	return &subproblem{0, strips, make([]float32, n*n), wide(), wide(), wide(), wide(), narrow(), narrow(), narrow(), narrow()}
}

// load takes the given rows from the solver.
func (p *subproblem) load(s *solver, rows []int) {
	strips := p.strips[:(len(rows)+simd.StripRows-1)/simd.StripRows]
	p.size = len(strips) * simd.StripRows
	for _, values := range [][]float64{p.beta, p.low, p.high, p.gradient} {
		clear(values)
	}
	for i, row := range rows {
		p.beta[i], p.low[i], p.high[i], p.gradient[i] = s.beta[row], s.low[row], s.high[row], s.gradient[row]
		strip, place := strips[i/simd.StripRows], uint(i)%simd.StripRows
		for k, value := range s.rows.Row(row)[:len(strip)] {
			strip[k][place] = value
		}
	}
	s.kernel.fill(p.row, strips, s.rows, rows)
	for i := range p.size {
		p.diagonal[i] = p.row(i)[i]
		p.move(i, 0)
	}
}

func (p *subproblem) row(i int) []float32 { return p.matrix[i*p.size:][:p.size] }

// solve is sequential minimal optimisation with the second-order choice of pairs
// of Fan, Chen and Lin (2005). It returns the number of steps that it took.
func (p *subproblem) solve(tolerance float64, maxSteps int) (steps int) {
	gradient, rounded := p.gradient[:p.size], p.rounded[:p.size]
	i := simd.MoveGradient(gradient, rounded, p.cannotRise, p.row(0), p.row(0), 0, gradient[0])
	for ; steps < maxSteps && i >= 0; steps++ {
		j, gap := simd.BestPartner(i, rounded, p.cannotFall, p.diagonal, p.row(i))
		if j < 0 || float64(gap) < tolerance {
			break
		}
		curvature := float64(p.diagonal[i]) + float64(p.diagonal[j]) - 2*float64(p.row(i)[j])
		step := min((gradient[i]-gradient[j])/max(curvature, simd.LeastCurvature), p.high[i]-p.beta[i], p.beta[j]-p.low[j])
		p.move(i, step)
		p.move(j, -step)
		i = simd.MoveGradient(gradient, rounded, p.cannotRise, p.row(i), p.row(j), step, gradient[i])
	}
	return steps
}

// move changes a β, and puts it exactly on a bound that it reaches.
func (p *subproblem) move(i int, step float64) {
	rise, fall := p.high[i]-p.beta[i], p.beta[i]-p.low[i]
	p.beta[i] += step
	p.cannotRise[i], p.cannotFall[i] = 0, 0
	if step >= rise || p.beta[i] >= p.high[i] {
		p.beta[i], p.cannotRise[i] = p.high[i], float32(math.Inf(1))
	}
	if -step >= fall || p.beta[i] <= p.low[i] {
		p.beta[i], p.cannotFall[i] = p.low[i], float32(math.Inf(1))
	}
}

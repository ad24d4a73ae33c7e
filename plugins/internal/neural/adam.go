package neural

import (
	"math"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Adam is the optimiser of Kingma and Ba (2015), for one slice of weights.
// Gorgonia's own makes a dozen passes over them where this makes one.
type Adam struct {
	beta2        float64
	mean, square []float32
	steps        float64
}

const (
	beta1   = 0.9
	epsilon = 1e-8
)

// NewAdam returns the optimiser of n weights. Beta2 is the decay of the mean
// square of their gradients, usually 0.999.
func NewAdam(n int, beta2 float64) *Adam {
	return &Adam{beta2: beta2, mean: make([]float32, n), square: make([]float32, n)}
}

// Step moves each weight against its gradient, by about rate at most.
func (a *Adam) Step(weights, gradient []float32, rate float64) {
	a.steps++
	rate *= math.Sqrt(1-math.Pow(a.beta2, a.steps)) / (1 - math.Pow(beta1, a.steps)) // the averages started at 0
	simd.Adam(weights, a.mean, a.square, gradient, beta1, float32(a.beta2), float32(rate), epsilon)
}

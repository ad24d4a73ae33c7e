package wolp

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// leastSquares is Lawson and Hanson's non-negative least squares, on the Gram
// matrix. Centring has already taken care of the constant.
func (r regression) leastSquares(ctx context.Context) ([]float64, error) {
	const flat = 1e-11 // a slope that only rounding gives
	p := len(r.columns)
	gram := normalMatrix(append(slices.Clip(r.columns), r.y), r.count) // y is column p
	weights := make([]float64, p)
	var free []int
	for range 3 * p {
		// Free the weight whose growth lowers the loss fastest.
		steepest, best := flat, -1
		for k := range p {
			slope := gram.At(k, p) - floats.Dot(mat.Row(nil, k, gram)[:p], weights)
			if slope > steepest && weights[k] == 0 {
				steepest, best = slope, k
			}
		}
		if best < 0 {
			break
		}
		var err error
		if free, err = descend(gram, weights, append(free, best)); err != nil {
			return nil, err
		}
	}
	return weights, ctx.Err()
}

// descend moves the free weights towards their unconstrained optimum, fixing each
// that reaches 0 on the way, and returns those that are still free.
func descend(gram *mat.SymDense, weights []float64, free []int) ([]int, error) {
	for len(free) > 0 {
		var normal mat.SymDense
		normal.SubsetSym(gram, free)
		right := make([]float64, len(free))
		for i, k := range free {
			right[i] = gram.At(k, len(weights))
		}
		optimum, err := solveNormal(&normal, right)
		if err != nil {
			return nil, err
		}
		step, blocking := 1.0, -1
		for i, k := range free {
			if reach := weights[k] / (weights[k] - optimum[i]); optimum[i] < 0 && reach < step {
				step, blocking = reach, i
			}
		}
		for i, k := range free {
			weights[k] += step * (optimum[i] - weights[k])
		}
		if blocking < 0 {
			break
		}
		weights[free[blocking]] = 0
		free = slices.Delete(free, blocking, blocking+1)
	}
	return free, nil
}

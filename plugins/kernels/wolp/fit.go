package wolp

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A regression asks for w ≥ 0 and a free c with y ≈ c + Σ wₖ·columns[k], where
// row i counts count[i] times. The counts add up to 1, and y and the columns have
// mean 0 and variance 1, so that the solvers' tolerances have one meaning.
type regression struct {
	columns  [][]float64
	y, count []float64
}

// negligible is the share of the target's standard deviation below which a kernel
// is dropped. Such a weight only fits noise, yet could send rl down its dense path.
const negligible = 1e-4

// fit returns a weight for each column, and uses up its arguments. A constant
// column, which could take any weight, gets none.
func fit(ctx context.Context, loss string, columns [][]float64, target, count []float64) ([]float64, error) {
	weights := make([]float64, len(columns))
	floats.Scale(1/floats.Sum(count), count)
	spread := standardize(target, count)
	if spread == 0 {
		return weights, nil
	}
	r := regression{y: target, count: count}
	var varying []int
	for k, column := range columns {
		if own := standardize(column, count); own > 0 {
			varying, r.columns, weights[k] = append(varying, k), append(r.columns, column), spread/own
		}
	}
	solve := r.leastAbsolute
	if loss == "l2" {
		solve = r.leastSquares
	}
	standard, err := solve(ctx)
	for i, weight := range standard {
		if weight < negligible {
			weight = 0
		}
		weights[varying[i]] *= weight
	}
	return weights, err
}

// standardize gives the values mean 0 and variance 1, and returns their former
// standard deviation, or 0 if they differ only by rounding.
func standardize(values, count []float64) float64 {
	if len(values) == 0 || floats.Max(values)-floats.Min(values) <= 1e-12*floats.Norm(values, math.Inf(1)) {
		return 0
	}
	mean, deviation := stat.PopMeanStdDev(values, count)
	floats.AddConst(-mean, values)
	floats.Scale(1/deviation, values)
	return deviation
}

// normalMatrix returns Xᵀ·diag(weights)·X for the matrix X with the given columns.
func normalMatrix(columns [][]float64, weights []float64) *mat.SymDense {
	normal, weighted := mat.NewSymDense(len(columns), nil), make([]float64, len(weights))
	for i, column := range columns {
		floats.MulTo(weighted, column, weights)
		for j, other := range columns[:i+1] {
			normal.SetSym(i, j, floats.Dot(weighted, other))
		}
	}
	return normal
}

// solveNormal solves normal equations, with a ridge at the level of rounding for
// kernels that repeat each other.
func solveNormal(normal *mat.SymDense, right []float64) ([]float64, error) {
	const ridge = 1e-13
	n := len(right)
	ridged := mat.NewSymDense(n, nil)
	ridged.CopySym(normal)
	for i := range n {
		ridged.SetSym(i, i, (1+ridge)*normal.At(i, i))
	}
	var factors mat.Cholesky
	if !factors.Factorize(ridged) {
		return nil, errors.New("the kernels' normal equations are singular")
	}
	var solution mat.VecDense
	_ = factors.SolveVecTo(&solution, mat.NewVecDense(n, right)) // it only warns of the condition number
	return solution.RawVector().Data, nil
}

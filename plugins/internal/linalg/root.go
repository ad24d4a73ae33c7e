package linalg

import (
	"context"
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// signedRoot writes the symmetric matrix c, which it uses up, as Σ ±r·rᵀ, and
// returns the rows r with their signs. It peels off one term after another, with
// the pivots of Bunch and Parlett (1971), until only rounding is left. Row and
// column i matter in proportion to sizes[i].
func signedRoot(ctx context.Context, c *mat.Dense, sizes []float64) (root *mat.Dense, signs []float64, err error) {
	const (
		diagonalShare = 0.64 // (1 + √17)/8, which bounds the growth of the entries best
		rounding      = 1e-16
	)
	n := len(sizes)
	c.Apply(func(i, j int, x float64) float64 { return x * sizes[i] * sizes[j] }, c)
	peakAt, peak := make([]int, n), make([]float64, n) // each row's largest magnitude
	findPeak := func(i int) {
		peakAt[i] = blas64.Iamax(blas64.Vector{N: n, Inc: 1, Data: c.RawRowView(i)})
		peak[i] = math.Abs(c.At(i, peakAt[i]))
	}
	for i := range n {
		findPeak(i)
	}
	var terms []float64
	for negligible := rounding * floats.Max(peak); len(signs) < n && floats.Max(peak) > negligible; {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		i := floats.MaxIdx(peak)
		j, largest := peakAt[i], peak[i]
		if math.Abs(c.At(j, j)) > math.Abs(c.At(i, i)) {
			i, j = j, i
		}
		term, pivot := mat.Row(nil, i, c), c.At(i, i)
		if math.Abs(pivot) < diagonalShare*largest {
			floats.Add(term, c.RawRowView(j)) // pivot along eᵢ + eⱼ instead of eᵢ
			pivot = term[i] + term[j]
		}
		sign := math.Copysign(1, pivot)
		floats.Scale(1/math.Sqrt(sign*pivot), term)
		for k, x := range term {
			if x != 0 {
				floats.AddScaled(c.RawRowView(k), -sign*x, term)
				findPeak(k)
			}
		}
		floats.Div(term, sizes)
		terms, signs = append(terms, term...), append(signs, sign)
	}
	if signs == nil {
		return mat.NewDense(1, n, nil), []float64{1}, nil
	}
	return mat.NewDense(len(signs), n, terms), signs, nil
}

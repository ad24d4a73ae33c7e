package simd

import "math"

// vectorColumns returns how many of a row's first columns the vector routines take.
func vectorColumns(dim int) int {
	if useVector {
		return dim &^ 3
	}
	return 0
}

// RowDots sets out[i] to the product of the weights and row i of x. A row's result
// does not depend on its place.
func RowDots(out []float64, x []float32, weights []float64) {
	dim, done, last := len(weights), vectorColumns(len(weights)), len(out)-1
	x = x[:len(out)*dim]
	clear(out)
	for i := 0; i <= last && done > 0; i += 4 {
		var four [4]float64
		rowDotsAVX2(&four, &x[i*dim], &x[min(i+1, last)*dim], &x[min(i+2, last)*dim], &x[min(i+3, last)*dim], done/4, &weights[0])
		copy(out[i:], four[:])
	}
	for i := 0; i <= last && done < dim; i++ {
		sum := out[i]
		for k, value := range x[i*dim+done : (i+1)*dim] {
			sum += float64(value) * weights[done+k]
		}
		out[i] = sum
	}
}

// AddRows adds factors[i] times the start of row(i) to the sums.
func AddRows(sums, factors []float64, row func(i int) []float32) {
	dim, done, whole := len(sums), vectorColumns(len(sums)), len(factors)&^3
	for i := 0; i < whole && done > 0; i += 4 {
		addRowsAVX2(&sums[0], &row(i)[:dim][0], &row(i + 1)[:dim][0], &row(i + 2)[:dim][0], &row(i + 3)[:dim][0], done/4, &factors[i])
	}
	for i, factor := range factors {
		if i == whole {
			done = 0
		}
		if done < dim {
			for k, value := range row(i)[done:dim] {
				sums[done+k] += factor * float64(value)
			}
		}
	}
}

// Sigmoids sets out[i] to 1/(1+exp(−x[i])), within 1e-5 of its size or 1e-21.
func Sigmoids(out, x []float32) {
	done := 0
	if useVector && len(x) >= Lanes {
		done = len(x) &^ (Lanes - 1)
		sigmoidsAVX2(&out[:done][0], &x[0], done/Lanes)
	}
	for i := done; i < len(x); i++ {
		out[i] = float32(1 / (1 + math.Exp(-float64(x[i]))))
	}
}

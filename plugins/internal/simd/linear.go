package simd

// RowDots sets out[i] to the product of the weights and row i of x. A row's result
// does not depend on its place.
func RowDots(out []float64, x []float32, weights []float64) {
	dim, done := len(weights), 0
	x = x[:len(out)*dim]
	if useVector && dim >= 4 {
		done = dim &^ 3
		if len(out) >= 4 {
			rowDotsAVX2(&out[0], &x[0], dim, len(out)/4, &weights[0])
		}
		if whole := len(out) &^ 3; whole < len(out) {
			var last [4]float64
			padded := make([]float32, 4*dim)
			copy(padded, x[whole*dim:])
			rowDotsAVX2(&last[0], &padded[0], dim, 1, &weights[0])
			copy(out[whole:], last[:])
		}
	} else {
		clear(out)
	}
	for i := 0; i < len(out) && done < dim; i++ {
		sum := out[i]
		for k, value := range x[i*dim+done : (i+1)*dim] {
			sum += float64(value) * weights[done+k]
		}
		out[i] = sum
	}
}

// AddRows adds factors[i] times row i of x to the sums.
func AddRows(sums []float64, x []float32, factors []float64) {
	dim, whole := len(sums), 0
	x = x[:len(factors)*dim]
	if useVector && dim >= 4 && len(factors) >= 4 {
		whole = len(factors) &^ 3
		addRowsAVX2(&sums[0], &x[0], dim, whole/4, &factors[0])
	}
	for i, factor := range factors {
		done := 0
		if i < whole {
			done = dim &^ 3
		}
		for k := done; k < dim; k++ {
			sums[k] += factor * float64(x[i*dim+k])
		}
	}
}

// Package rows summarises the rows of Vectors.
package rows

import "github.com/ppilab/ppilab/interfaces"

// Mean returns the mean of the chosen rows, or zeros if there are none.
func Mean(vectors *interfaces.Vectors, chosen func(row int) bool) []float32 {
	sums, count := make([]float64, vectors.Dim), 0.0
	for i := range vectors.Rows {
		if chosen(i) {
			count++
			for d, value := range vectors.Row(i) {
				sums[d] += float64(value)
			}
		}
	}
	mean := make([]float32, vectors.Dim)
	for d, sum := range sums {
		mean[d] = float32(sum / max(count, 1))
	}
	return mean
}

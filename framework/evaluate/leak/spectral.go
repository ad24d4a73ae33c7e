package leak

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
)

// asEigenvectors reads the columns as eigenvectors of the network, which is what HOPE and an
// SVD give. Each is the sum of the partners' values over an eigenvalue, so what the other partners
// leave unexplained of a protein's vector is the missing partner's. It finds the few leading
// factors of a dense network, which say little of a poorly supported pair in any other reading.
func asEigenvectors(name string, vectors *interfaces.Vectors, whole *interfaces.Sparse, weight func(edge float64) float64) view {
	add := func(dst []float64, scale float64, protein int32) []float64 {
		for d, value := range vectors.Row(int(protein)) {
			if !math.IsNaN(float64(value)) {
				dst[d] += scale * float64(value)
			}
		}
		return dst
	}
	row := func(protein int32) []float64 { return add(make([]float64, vectors.Dim), 1, protein) }
	partnersSum := func(protein, except int32) []float64 {
		sum := make([]float64, vectors.Dim)
		for k, partner := range whole.Neighbors(protein) {
			if partner != except {
				add(sum, weight(whole.Weights(protein)[k]), partner)
			}
		}
		return sum
	}
	return view{name, func(cases []contrast) [][]float64 {
		// Each column's eigenvalue is its Rayleigh quotient.
		eigenvalues, squares := make([]float64, vectors.Dim), make([]float64, vectors.Dim)
		for p := range int32(whole.Size()) {
			sum := partnersSum(p, p)
			for d, value := range row(p) {
				eigenvalues[d] += value * sum[d]
				squares[d] += value * value
			}
		}
		for d, square := range squares {
			if square > 0 {
				eigenvalues[d] /= square
			}
		}
		scores := make([][]float64, len(cases))
		for i, pairs := range cases {
			hidden := pairs[0]
			rest := row(hidden.A)
			floats.Mul(rest, eigenvalues)
			floats.Sub(rest, partnersSum(hidden.A, hidden.B))
			for _, pair := range pairs {
				other := row(pair.B)
				scores[i] = append(scores[i], floats.Dot(rest, other)/floats.Norm(other, 2))
			}
		}
		return scores
	}}
}

package svc

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A problem is the scaled rows of two classes, in random order, labelled ∓1.
type problem struct {
	kernel kernel
	rows   *interfaces.Vectors
	strips []simd.Strip
	y      []float64
}

func newProblem(k kernel, x *interfaces.Vectors, y []int, classes [2]int, rng *rand.Rand) *problem {
	var chosen []int
	for row, class := range y {
		if class == classes[0] || class == classes[1] {
			chosen = append(chosen, row)
		}
	}
	rng.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	p := &problem{kernel: k, rows: interfaces.NewVectors(len(chosen), x.Dim), y: make([]float64, len(chosen))}
	for i, row := range chosen {
		k.scaling.Apply(p.rows.Row(i), x.Row(row))
		if p.y[i] = 1; y[row] == classes[0] {
			p.y[i] = -1
		}
	}
	p.strips = classify.Scaling{Factor: 1, Limit: k.scaling.Limit}.Strips(p.rows)
	return p
}

// expand returns Σ weights[i]·K(x, row i). A kernel of degree 1 needs only one vector.
func (p *problem) expand(weights []float64) (e expansion) {
	if p.kernel.degree == 1 {
		sum := make([]float64, p.rows.Dim)
		simd.AddRows(sum, p.rows.Data, weights)
		for _, value := range sum {
			e.vectors = append(e.vectors, float32(value))
		}
		return expansion{e.vectors, []float32{1}}
	}
	for row, weight := range weights {
		if weight != 0 {
			e.vectors, e.weights = append(e.vectors, p.rows.Row(row)...), append(e.weights, float32(weight))
		}
	}
	return e
}

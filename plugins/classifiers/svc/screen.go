package svc

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Screens has one if the kernel is never negative. The support vectors of class 0 can then
// only lower a decision value, so those of class 1 alone give a bound that always holds.
func (m *model) Screens() []classify.Screen {
	if m.classes != 2 || m.kernel.degree%2 != 0 || !(m.machines[0].sigmoid.slope > 0) {
		return nil
	}
	const slack = 1e-4 // more than the float32 sums round
	machine := &m.machines[0]
	raising := machine.positivePart()
	return []classify.Screen{func(x *interfaces.Vectors, floor float64) (rows []int) {
		if floor >= 1-leastProbability {
			return nil // no probability is higher
		}
		strip, worthwhile := make(simd.Strip, x.Dim), true
		for first := 0; first < x.Rows; first += simd.StripRows {
			var sums [simd.StripRows]float64
			if worthwhile {
				m.kernel.scaling.Fill(strip, x, first)
				m.kernel.add(sums[:], strip, raising, 1)
			}
			for row, sum := range sums[:min(simd.StripRows, x.Rows-first)] {
				if !worthwhile || machine.sigmoid.at(sum*(1+slack)+machine.bias) > floor {
					rows = append(rows, first+row)
				}
			}
			// The bound costs about half a score, which a low floor or a wide kernel does not repay.
			worthwhile = worthwhile && 3*len(rows) < 2*(first+simd.StripRows)
		}
		return rows
	}}
}

// positivePart returns the terms whose weights are above 0.
func (e expansion) positivePart() (part expansion) {
	for j, weight := range e.weights {
		if dim := len(e.vectors) / len(e.weights); weight > 0 {
			part.vectors, part.weights = append(part.vectors, e.vectors[j*dim:][:dim]...), append(part.weights, weight)
		}
	}
	return part
}

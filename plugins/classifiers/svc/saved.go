package svc

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// highestDegree is the end of the range of the parameter degree.
const highestDegree = 10

// State lists the machines in the order in which they are trained.
func (m *model) State() interfaces.State {
	var counts []int
	var vectors, weights []float32
	var constants []float64
	for _, machine := range m.machines {
		counts, constants = append(counts, len(machine.weights)), append(constants, machine.bias, machine.sigmoid.slope, machine.sigmoid.intercept)
		vectors, weights = append(vectors, machine.vectors...), append(weights, machine.weights...)
	}
	return interfaces.State{
		"degree": classify.Array([]int{m.kernel.degree}), "offset": classify.Array([]float32{m.kernel.offset}), "scaling": m.kernel.scaling.Array(),
		"counts": classify.Array(counts), "vectors": classify.Array(vectors), "weights": classify.Array(weights), "constants": classify.Array(constants),
	}
}

// Load implements [interfaces.Loader].
func (s *SVC) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	saved := classify.Open(state)
	degree, offset, scaling := saved.Ints("degree", 1, 0, highestDegree), saved.Float32s("offset", 1), saved.Scaling("scaling")
	counts := saved.Ints("counts", saved.Classes*(saved.Classes-1)/2, 0, math.MaxInt32)
	weights := saved.Float32s("weights", classify.Sum(counts))
	vectors, constants := saved.Float32s("vectors", len(weights)*saved.Dim), saved.Floats("constants", 3*len(counts))
	if saved.Err != nil {
		return nil, saved.Err
	}
	m := &model{classes: saved.Classes, kernel: kernel{degree: degree[0], offset: offset[0], scaling: scaling}}
	for second := range m.classes {
		for first := range second {
			count, own := counts[len(m.machines)], constants[3*len(m.machines):]
			support := expansion{vectors[:count*saved.Dim], weights[:count]}
			m.machines = append(m.machines, machine{[2]int{first, second}, support, own[0], sigmoid{own[1], own[2]}})
			vectors, weights = vectors[count*saved.Dim:], weights[count:]
		}
	}
	return classify.NewModel(s.Env, saved.Shape, batchRows, m), nil
}

package sdne

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

func forward(x []float64, layers []layer) []float64 {
	for _, l := range layers {
		next := make([]float64, l.outputs)
		for j := range next {
			sum := float64(l.biases[j])
			for i, value := range x {
				sum += value * float64(l.weights[i*l.outputs+j])
			}
			next[j] = classify.Sigmoid(sum) - 0.5
		}
		x = next
	}
	return x
}

// loss is the package's formula, written out for all proteins.
func loss(m *SDNE, model autoencoder, network *interfaces.Sparse) (sum float64) {
	codes := make([][]float64, network.Size())
	for i := range codes {
		x := make([]float64, len(codes))
		for j := range x {
			x[j] = network.At(int32(i), int32(j))
		}
		codes[i] = forward(x, model.encoder)
		for j, output := range forward(codes[i], model.decoder) {
			miss := (output + 0.5 - x[j]) * (1 + (m.Beta-1)*math.Ceil(x[j]))
			sum += miss * miss
		}
	}
	for edge := range network.Edges() {
		distance := floats.Distance(codes[edge.A], codes[edge.B], 2)
		sum += 2 * m.Alpha * edge.Weight * distance * distance
	}
	for _, l := range slices.Concat(model.encoder, model.decoder) {
		for _, w := range l.weights {
			sum += m.Nu1*math.Abs(float64(w)) + m.Nu2*float64(w*w)/2
		}
	}
	return sum
}

func TestGradientsAreThoseOfTheLoss(t *testing.T) {
	m := &SDNE{Alpha: 3, Beta: 2, Nu1: 0.1, Nu2: 0.3}
	network := interfaces.NewSparse(5, []interfaces.Edge{
		{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 1}, {Pair: interfaces.Pair{A: 1, B: 2}, Weight: 0.5}, {Pair: interfaces.Pair{A: 1, B: 4}, Weight: 0.8},
	})
	model, rows := newAutoencoder([]int{5, 4, 3, 2}, m.Rand(0)), newBatch(network, 5)
	rows.load([]int32{3, 0, 4, 1, 2})
	trainer, err := m.trainer(t.Context(), model, rows)
	if err != nil {
		t.Fatal(err)
	}
	// The second run would show anything that the first had overwritten.
	if err := errors.Join(trainer.Step(0.01), trainer.Run()); err != nil {
		t.Fatal(err)
	}
	for i, l := range slices.Concat(model.encoder, model.decoder) {
		for j, values := range [][]float32{l.weights, l.biases} {
			for k, got := range trainer.Gradient(2*i + j) {
				const h = 1e-3
				values[k] += h
				above := loss(m, model, network)
				values[k] -= 2 * h
				want := (above - loss(m, model, network)) / (2 * h)
				values[k] += h
				if math.Abs(float64(got)-want) > 1e-3 {
					t.Errorf("layer %d, tensor %d, element %d: got %g, want %g", i, j, k, got, want)
				}
			}
		}
	}
}

func TestHoursOfWorkAreRefused(t *testing.T) {
	method, err := Plugin.New(interfaces.Env{}, map[string]string{"epochs": "100000"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := method.(*SDNE).Embed(t.Context(), synthetic.Interactome(2000, 1)); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

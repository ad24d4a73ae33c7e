// Package neural trains float32 networks in Gorgonia, repeatably.
//
// Gorgonia seeds its initialisers and its dropout from the clock. So the caller
// owns every input and weight as a plain slice, and draws them from its own
// generator; Gorgonia runs the graph and derives the gradients.
package neural

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// A Net is a graph under construction.
type Net struct {
	graph   *gorgonia.ExprGraph
	weights gorgonia.Nodes
	values  [][]float32 // of the weights
	leaves  int
}

// New returns an empty network.
func New() *Net { return &Net{graph: gorgonia.NewGraph()} }

// Input returns a node of the given shape that reads values at every run.
func (n *Net) Input(values []float32, shape ...int) *gorgonia.Node {
	n.leaves++ // Gorgonia merges leaves of one name and shape
	return gorgonia.NewTensor(n.graph, tensor.Float32, len(shape),
		gorgonia.WithName(fmt.Sprint("leaf", n.leaves)), gorgonia.WithShape(shape...),
		gorgonia.WithValue(tensor.New(tensor.WithShape(shape...), tensor.WithBacking(values))))
}

// Weights is [Net.Input] for values that training changes in place.
func (n *Net) Weights(values []float32, shape ...int) *gorgonia.Node {
	node := n.Input(values, shape...)
	n.weights, n.values = append(n.weights, node), append(n.values, values)
	return node
}

// Glorot returns the first weights of a layer (Glorot and Bengio 2010).
func Glorot(rng *rand.Rand, inputs, outputs int) []float32 {
	weights, limit := make([]float32, inputs*outputs), math.Sqrt(6/float64(inputs+outputs))
	for i := range weights {
		weights[i] = float32(limit * (2*rng.Float64() - 1))
	}
	return weights
}

// A Trainer runs a finished network and updates its weights.
type Trainer struct {
	machine    gorgonia.VM
	values     [][]float32
	gradients  []gorgonia.Value
	optimisers []*Adam
}

// Trainer finishes the network. Each of slopes is a node that holds the
// derivative of the loss by the output beside it, which is cheaper and steadier
// than having a loss such as cross-entropy differentiated. Beta2 is [NewAdam]'s.
func (n *Net) Trainer(outputs, slopes gorgonia.Nodes, beta2 float64) (*Trainer, error) {
	gradients, err := gorgonia.Backpropagate(outputs, slopes, n.weights)
	if err != nil {
		return nil, err
	}
	t := &Trainer{values: n.values, gradients: make([]gorgonia.Value, len(gradients))}
	for i, gradient := range gradients {
		gorgonia.Read(gradient, &t.gradients[i]) // the machine reuses a node's storage
		t.optimisers = append(t.optimisers, NewAdam(len(n.values[i]), beta2))
	}
	t.machine = gorgonia.NewTapeMachine(n.graph)
	return t, nil
}

// Run computes every node from the present inputs and weights. To see a node's
// value, pass it to gorgonia.Read before the network is finished.
func (t *Trainer) Run() error {
	t.machine.Reset()
	return t.machine.RunAll()
}

// Gradient returns, after a run, the gradient of the ith [Net.Weights].
func (t *Trainer) Gradient(i int) []float32 { return Floats(t.gradients[i]) }

// Step runs the network and takes one Adam step.
func (t *Trainer) Step(rate float64) error {
	if err := t.Run(); err != nil {
		return err
	}
	for i, optimiser := range t.optimisers {
		optimiser.Step(t.values[i], t.Gradient(i), rate)
	}
	return nil
}

// Floats returns the elements of a tensor, sharing their storage.
func Floats(value gorgonia.Value) []float32 { return value.(*tensor.Dense).Float32s() }

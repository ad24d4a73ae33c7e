package perceptron

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/neural"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// topWidth is the width of the last layer. Its first unit gives the log odds,
// and the others only fill the vector registers.
const topWidth = simd.LayerColumns

// noFloor is the floor of a unit that is not rectified.
const noFloor = -math.MaxFloat32

// A layer's weights have a row for each input, and then one of biases.
type layer struct {
	inputs, units int
	weights       []float32
	floor         []float32
}

func (l layer) slopes() []float32 { return l.weights[:l.inputs*l.units] }
func (l layer) biases() []float32 { return l.weights[l.inputs*l.units:] }

// A network's hidden units are rectified, but for the first of each layer. That
// straight path keeps a linear model within easy reach when examples are few.
type network struct{ layers []layer }

func newNetwork(inputs int, hidden []int, rng *rand.Rand) *network {
	net := &network{}
	for _, units := range hidden {
		floor := make([]float32, units)
		floor[0] = noFloor
		net.layers = append(net.layers, layer{inputs, units, append(neural.Glorot(rng, inputs, units), make([]float32, units)...), floor})
		inputs = units
	}
	// The top starts at zero, so an untrained network adds nothing to the offsets.
	net.layers = append(net.layers, layer{inputs, topWidth, make([]float32, (inputs+1)*topWidth), slices.Repeat([]float32{noFloor}, topWidth)})
	return net
}

// newOutputs returns room for each layer's outputs on a batch.
func (n *network) newOutputs() [][]float32 {
	outputs := make([][]float32, len(n.layers))
	for i, l := range n.layers {
		outputs[i] = make([]float32, BatchRows*l.units)
	}
	return outputs
}

// forward fills outputs for count rows, and returns those of the top layer.
func (n *network) forward(x []float32, count int, outputs [][]float32) []float32 {
	for i, l := range n.layers {
		y := outputs[i][:count*l.units]
		simd.Layer(y, simd.Strided{Data: x, RowStride: l.inputs, ColumnStride: 1}, l.slopes(), l.biases(), l.floor)
		x = y
	}
	return x
}

// A learner descends the cross-entropy by Adam with decoupled weight decay
// (Loshchilov and Hutter 2019).
type learner struct {
	*network
	optimisers      []*neural.Adam
	outputs, errors [][]float32 // errors are the loss's slopes by the outputs
	scratch         []float32
	zeros, noFloors []float32
}

func newLearner(net *network) *learner {
	l := &learner{network: net, outputs: net.newOutputs(), errors: net.newOutputs()}
	var most int
	for _, each := range net.layers {
		l.optimisers = append(l.optimisers, neural.NewAdam(len(each.weights), 0.99))
		most = max(most, (each.inputs+simd.LayerRows)*each.units)
	}
	l.scratch, l.zeros, l.noFloors = make([]float32, most), make([]float32, most), slices.Repeat([]float32{noFloor}, most)
	return l
}

func (l *learner) step(batch Examples, rate, decay float64) {
	last := len(l.layers) - 1
	top := l.forward(batch.Rows, BatchRows, l.outputs)
	for i, positive := range batch.Positive {
		// Beyond these log odds the slopes would sink into denormal numbers, which are slow.
		miss := 1 / (1 + math.Exp(min(-float64(top[i*topWidth]+batch.Offsets[i]), 20)))
		if positive {
			miss--
		}
		l.errors[last][i*topWidth] = float32(miss / BatchRows)
	}
	for i := last; i >= 0; i-- {
		each, inputs := l.layers[i], batch.Rows
		if i > 0 {
			inputs = l.outputs[i-1]
			l.passBack(i)
		}
		keep, slopes := float32(1-rate*decay), each.slopes()
		for j, weight := range slopes {
			// A weight that has all but died away is set to zero, for the same reason.
			if slopes[j] = weight * keep; math.Float32bits(weight)<<1 < math.Float32bits(1e-10)<<1 {
				slopes[j] = 0
			}
		}
		l.optimisers[i].Step(each.weights, l.gradient(i, inputs), rate)
	}
}

func (l *learner) multiply(c []float32, a simd.Strided, b []float32, width int) {
	simd.Layer(c, a, b, l.zeros[:width], l.noFloors[:width])
}

// passBack derives the errors of the layer below from those of layer i.
func (l *learner) passBack(i int) {
	each := l.layers[i]
	transposed := l.scratch[:each.inputs*each.units]
	for input := range each.inputs {
		for unit, weight := range each.weights[input*each.units:][:each.units] {
			transposed[unit*each.inputs+input] = weight
		}
	}
	l.multiply(l.errors[i-1], simd.Strided{Data: l.errors[i], RowStride: each.units, ColumnStride: 1}, transposed, each.inputs)
	simd.Gate(l.errors[i-1], l.outputs[i-1])
}

// one is a matrix of ones, of any shape.
var one = simd.Strided{Data: []float32{1}}

func (l *learner) gradient(i int, inputs []float32) []float32 {
	each := l.layers[i]
	size := each.inputs * each.units
	l.multiply(l.scratch[:size], simd.Strided{Data: inputs, RowStride: 1, ColumnStride: each.inputs}, l.errors[i], each.units)
	l.multiply(l.scratch[size:][:simd.LayerRows*each.units], one, l.errors[i], each.units)
	return l.scratch[:len(each.weights)]
}

package mlp

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/neural"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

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

// newNetwork returns the layers without their weights. The first units of the top
// one give the margins, and the others only fill the vector registers.
func newNetwork(shape classify.Shape, hidden []int) *network {
	net, inputs := &network{}, paddedWidth(shape.Dim)
	for _, units := range hidden {
		floor := make([]float32, units)
		floor[0] = noFloor
		net.layers, inputs = append(net.layers, layer{inputs: inputs, units: units, floor: floor}), units
	}
	units := roundUp(classify.Margins(shape.Classes), simd.LayerColumns)
	net.layers = append(net.layers, layer{inputs: inputs, units: units, floor: slices.Repeat([]float32{noFloor}, units)})
	return net
}

func (n *network) top() layer { return n.layers[len(n.layers)-1] }

// start draws the first weights. Those of the top are zero, so an untrained network gives the intercepts.
func (n *network) start(rng *rand.Rand, intercepts []float64) {
	for i, l := range n.layers {
		n.layers[i].weights = make([]float32, (l.inputs+1)*l.units)
		if i < len(n.layers)-1 {
			copy(n.layers[i].weights, neural.Glorot(rng, l.inputs, l.units))
		}
	}
	for k, intercept := range intercepts {
		n.top().biases()[k] = float32(intercept)
	}
}

// newOutputs returns room for each layer's outputs on a batch.
func (n *network) newOutputs() [][]float32 {
	outputs := make([][]float32, len(n.layers))
	for i, l := range n.layers {
		outputs[i] = make([]float32, batchRows*l.units)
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
	probabilities   []float64   // of one row's classes
	outputs, errors [][]float32 // errors are the loss's slopes by the outputs
	scratch         []float32
	zeros, noFloors []float32
}

func newLearner(net *network, classes int) *learner {
	l := &learner{network: net, probabilities: make([]float64, classes), outputs: net.newOutputs(), errors: net.newOutputs()}
	var most int
	for _, each := range net.layers {
		l.optimisers = append(l.optimisers, neural.NewAdam(len(each.weights), 0.99))
		most = max(most, (each.inputs+simd.LayerRows)*each.units)
	}
	l.scratch, l.zeros, l.noFloors = make([]float32, most), make([]float32, most), slices.Repeat([]float32{noFloor}, most)
	return l
}

// setErrors compares the top layer's outputs with the batch's classes.
func (l *learner) setErrors(b *batch, top, errors []float32) {
	// Below this probability the slopes would sink into denormal numbers, which are slow.
	const least = 1e-9
	stride := l.top().units
	for i, class := range b.classes {
		weight := float64(b.weights[i]) / batchRows
		if len(l.probabilities) == 2 {
			errors[i*stride] = float32(weight * (classify.Sigmoid(float64(top[i*stride]+b.offsets[i])) + least - float64(class)))
			continue
		}
		for k := range l.probabilities {
			l.probabilities[k] = float64(top[i*stride+k])
		}
		classify.Softmax(l.probabilities)
		l.probabilities[class]--
		for k, miss := range l.probabilities {
			errors[i*stride+k] = float32(weight * (miss + least))
		}
	}
}

func (l *learner) step(b *batch, rate, decay float64) {
	last := len(l.layers) - 1
	l.setErrors(b, l.forward(b.rows, batchRows, l.outputs), l.errors[last])
	for i := last; i >= 0; i-- {
		each, inputs := l.layers[i], b.rows
		if i > 0 {
			inputs = l.outputs[i-1]
			l.passBack(i)
		}
		keep, slopes := float32(1-rate*decay), each.slopes()
		for j, weight := range slopes {
			// A weight that has all but died away is set to zero, before it becomes denormal.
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

package enn

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/neural"
)

// evolve trains the network and returns the one row b of its output.
//
// Two facts shrink the work without changing the result. All inputs are blank
// and a batch shares its dropout mask, so the batch acts as one row whose label
// is the mean of A's rows, degree/n. And output units that start alike and have
// the same label stay alike, so one unit stands for all proteins of a degree.
func (e *ENN) evolve(ctx context.Context, network *interfaces.Sparse) ([]float64, error) {
	n := network.Size()
	proteinsOfDegree := map[int]int{0: 0, 1: 0} // Gorgonia takes a layer of one unit for a scalar
	for i := range int32(n) {
		proteinsOfDegree[network.Degree(i)]++
	}
	degrees := slices.Sorted(maps.Keys(proteinsOfDegree))
	labels, counts := make([]float32, len(degrees)), make([]float32, len(degrees))
	for unit, degree := range degrees {
		labels[unit], counts[unit] = float32(degree)/float32(n), float32(max(1, proteinsOfDegree[degree]))
	}

	outputs, err := e.train(ctx, labels, counts)
	if err != nil {
		return nil, err
	}
	b := make([]float64, n)
	for i := range b {
		unit, _ := slices.BinarySearch(degrees, network.Degree(int32(i)))
		b[i] = float64(outputs[unit])
	}
	return b, nil
}

// train fits the outputs to the labels. Output i counts counts[i] times in the loss.
func (e *ENN) train(ctx context.Context, labels, counts []float32) ([]float32, error) {
	const beta2 = 0.9 // gradients shrink a thousandfold, and a longer memory would stall the steps
	rng, net := e.Rand(0), neural.New()
	logits, masks := e.layers(net, rng, labels, counts)
	var outputs gorgonia.Value
	output := gorgonia.Must(gorgonia.Sigmoid(logits))
	gorgonia.Read(output, &outputs)
	// The derivative of the cross-entropy by a logit is output − label.
	miss := gorgonia.Must(gorgonia.Sub(output, net.Input(labels, len(labels))))
	slope := gorgonia.Must(gorgonia.HadamardProd(miss, net.Input(counts, len(counts))))
	trainer, err := net.Trainer(gorgonia.Nodes{logits}, gorgonia.Nodes{slope}, beta2)
	if err != nil {
		return nil, err
	}

	for step := range e.Steps {
		drawMasks(masks, e.Keep, rng)
		if err := cmp.Or(ctx.Err(), trainer.Step(e.Rate*(1-float64(step)/float64(e.Steps)))); err != nil {
			return nil, err
		}
		e.Progress("training ENN", step+1, e.Steps)
	}
	drawMasks(masks, 1, rng)
	if err := trainer.Run(); err != nil {
		return nil, err
	}
	return neural.Floats(outputs), nil
}

// layers builds the network up to its logits, with a dropout mask for each hidden layer.
func (e *ENN) layers(net *neural.Net, rng *rand.Rand, labels, counts []float32) (logits *gorgonia.Node, masks [][]float32) {
	// The input is zero, so of the first layer only the bias is left.
	logits = net.Weights(make([]float32, e.Hidden[0]), e.Hidden[0])
	sizes := append(slices.Clone(e.Hidden), len(labels))
	for layer, inputs := range e.Hidden {
		outputs := sizes[layer+1]
		weights, bias := neural.Glorot(rng, inputs, outputs), make([]float32, outputs)
		if layer == len(e.Hidden)-1 {
			clear(weights)
			bias = slices.Repeat([]float32{meanLogit(labels, counts)}, outputs)
		}
		masks = append(masks, make([]float32, inputs))
		active := gorgonia.Must(gorgonia.Sigmoid(logits))
		kept := gorgonia.Must(gorgonia.HadamardProd(active, net.Input(masks[layer], inputs)))
		summed := gorgonia.Must(gorgonia.Mul(net.Weights(weights, outputs, inputs), kept))
		logits = gorgonia.Must(gorgonia.Add(summed, net.Weights(bias, outputs)))
	}
	return logits, masks
}

// meanLogit is where the outputs start: at the density of the network.
func meanLogit(labels, counts []float32) float32 {
	var ones, all float64
	for i, count := range counts {
		ones, all = ones+float64(count*labels[i]), all+float64(count)
	}
	return float32(math.Log(ones / (all - ones)))
}

func drawMasks(masks [][]float32, keep float64, rng *rand.Rand) {
	for _, mask := range masks {
		for i := range mask {
			mask[i] = 0
			if rng.Float64() < keep {
				mask[i] = float32(1 / keep)
			}
		}
	}
}

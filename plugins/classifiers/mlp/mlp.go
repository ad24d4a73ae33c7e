// Package mlp is a few small multilayer perceptrons whose log odds are averaged.
// It takes features of any scale, and scores a row in about a tenth of a
// microsecond, which is fast enough for all pairs of proteins.
package mlp

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Plugin is the classifier "mlp".
var Plugin = interfaces.Define[MLP](interfaces.Description{
	Name:    "mlp",
	Summary: "Small neural networks whose log odds are averaged; the classifier of stack",
	Details: "Each column is made logarithmic beyond its lower quartile, and standardised. Hidden units are rectified, " +
		"but for one linear unit a layer. Training lowers the cross-entropy by Adam with decoupled weight decay, in " +
		"batches of 256 rows, at a rate that falls to zero. A small table gets more epochs, to make 128 steps.",
	Abilities: []interfaces.Ability{interfaces.Weights, interfaces.Offsets, interfaces.Saves},
	Citation:  "Loshchilov and Hutter, Decoupled weight decay regularization, ICLR 2019",
})

// MLP holds the parameters.
type MLP struct {
	interfaces.Env
	Networks int      `param:"networks" default:"2" range:"[1,64]" help:"neural networks whose log odds are averaged"`
	Hidden   []int    `param:"hidden" default:"32,16" range:"[16,1024]" help:"units of each hidden layer, in multiples of 16"`
	Epochs   int      `param:"epochs" default:"8" range:"[1,1000]" help:"passes over the rows"`
	Rate     float64  `param:"learning_rate" default:"0.012" range:"(0,0.1]" help:"size of the first steps"`
	Decay    *float64 `param:"decay" default:"none" range:"[0,10]" help:"weight decay; none makes it stronger the fewer rows the rarest class has"`
}

const (
	mostLayers = 8
	// fewestSteps lets the weights get anywhere when the rows fill only a few batches.
	fewestSteps = 128
)

// Validate refuses layers that do not fill the vector registers.
func (m *MLP) Validate() error {
	if len(m.Hidden) > mostLayers || slices.ContainsFunc(m.Hidden, func(units int) bool { return units%simd.LayerColumns != 0 }) {
		return fmt.Errorf("hidden takes up to %d multiples of %d, such as 64,32", mostLayers, simd.LayerColumns)
	}
	return nil
}

// Fit implements [interfaces.Classifier].
func (m *MLP) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return m.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

// FitExamples implements [interfaces.ExampleFitter].
func (m *MLP) FitExamples(ctx context.Context, e interfaces.Examples) (interfaces.Model, error) {
	counts, err := classify.CountExamples(e)
	if err != nil {
		return nil, err
	}
	shape := classify.Shape{Dim: e.X.Dim, Classes: len(counts)}
	if err := m.CheckMemory(8*float64(e.X.Rows)*float64(paddedWidth(shape.Dim)), "training", "use fewer rows"); err != nil {
		return nil, err
	}
	order := m.Rand(m.Networks).Perm(e.X.Rows)
	scaling := newScaling(e.X, order)
	batches, err := newBatches(ctx, m.Env, e, order, scaling)
	if err != nil {
		return nil, err
	}
	epochs, decay := max(m.Epochs, (fewestSteps-1)/len(batches)+1), m.decay(slices.Min(counts), e.Offsets != nil)
	intercepts, networks := classify.Intercepts(e.Y, e.Weights, e.Offsets), make([]*network, m.Networks)
	var done atomic.Int64
	err = m.Parallel(ctx, m.Networks, func(_, i int) error {
		rng := m.Rand(i)
		networks[i] = newNetwork(shape, m.Hidden)
		networks[i].start(rng, intercepts)
		learner := newLearner(networks[i], shape.Classes)
		for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
			for step, batch := range rng.Perm(len(batches)) {
				progress := float64(epoch*len(batches)+step) / float64(epochs*len(batches))
				learner.step(batches[batch], m.Rate*(1-progress), decay)
			}
			m.Progress("training", int(done.Add(1)), m.Networks*epochs)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return newModel(m.Env, shape, scaling, networks), nil
}

// decay falls with the rows of the rarest class. The curve gave stack its best
// AUPRC on yeast and human networks of 500 to 50,000 interactions.
func (m *MLP) decay(rarest int, hasOffsets bool) float64 {
	const atThousandRows, exponent = 2.5, 1.3
	// Strong decay draws the model back to the offsets, or without them to knowing nothing.
	const mostWithOffsets, mostWithout = 10, 0.3
	decay := atThousandRows * math.Pow(1000/float64(rarest), exponent)
	switch {
	case m.Decay != nil:
		return *m.Decay
	case hasOffsets:
		return min(decay, mostWithOffsets)
	}
	return min(decay, mostWithout)
}

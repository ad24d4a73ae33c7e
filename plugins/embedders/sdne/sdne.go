// Package sdne embeds proteins by SDNE: a deep sigmoid autoencoder of the rows X
// of the adjacency matrix. With Y the codes and X̂ the output, it minimises
//
//	‖(X̂ − X) ⊙ B‖² + α·Σ Xᵢⱼ‖yᵢ − yⱼ‖² + ν₁‖W‖₁ + ν₂‖W‖²/2,
//
// where B is β on the edges and 1 elsewhere. The first term keeps second-order
// proximity and the second first-order.
package sdne

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// Plugin is the embedder sdne.
var Plugin = interfaces.Define[SDNE](interfaces.Description{
	Name:    "sdne",
	Summary: "The codes of a deep autoencoder of the adjacency matrix",
	Details: "The loss is the squared error of the reconstructed rows, with errors on edges multiplied by beta; plus " +
		"alpha times the squared distances between partners within a batch; plus penalties on the weights. Edge weights " +
		"are divided by the largest. Adam trains it from seeded random weights, in place of the paper's pretraining " +
		"as a deep belief network. Time is quadratic in the number of proteins, and a run that would take hours is " +
		"refused. The defaults, hidden and min_steps aside, are those that SVCC was compared under.",
	Citation: "Wang, Cui and Zhu, Structural deep network embedding, KDD 2016",
})

// SDNE holds the parameters of the method.
type SDNE struct {
	interfaces.Env
	Dimensions   int     `param:"dimensions" default:"64" range:"[1,4096]" help:"length of a vector"`
	Hidden       []int   `param:"hidden" default:"256" range:"[1,10000]" help:"sizes of the encoder's layers before the code; the decoder mirrors them"`
	Alpha        float64 `param:"alpha" default:"1e-6" range:"[0,1e6]" help:"weight of the first-order loss"`
	Beta         float64 `param:"beta" default:"5" range:"[1,1000]" help:"factor on the reconstruction error of an edge"`
	Nu1          float64 `param:"nu1" default:"1e-5" range:"[0,1000]" help:"L1 penalty on the weights"`
	Nu2          float64 `param:"nu2" default:"1e-4" range:"[0,1000]" help:"L2 penalty on the weights"`
	BatchSize    int     `param:"batch_size" default:"200" range:"[2,10000]" help:"proteins in a step"`
	Epochs       int     `param:"epochs" default:"5" range:"[1,100000]" help:"passes over the proteins"`
	MinSteps     int     `param:"min_steps" default:"100" range:"[0,1e6]" help:"a small network gets further passes until it has had this many steps"`
	LearningRate float64 `param:"learning_rate" default:"0.01" range:"(0,1]" help:"Adam's step size"`
}

// Embed trains the autoencoder on the proteins that have partners, and encodes all.
func (m *SDNE) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	n := data.Network.Size()
	if data.Network.EdgeCount() == 0 {
		return interfaces.NewVectors(n, m.Dimensions), ctx.Err()
	}
	partnered := graph.Partnered(data.Network)
	size := min(m.BatchSize, len(partnered))
	steps := max((m.Epochs*len(partnered)+size-1)/size, m.MinSteps)
	widths := slices.Concat([]int{n}, m.Hidden, []int{m.Dimensions})
	if err := m.checkCost(widths, size, steps); err != nil {
		return nil, err
	}

	rng, rows := m.Rand(0), newBatch(graph.Rescaled(data.Network), size)
	model := newAutoencoder(widths, rng)
	model.startAtBaseRates(rows.network, m.Beta)
	trainer, err := m.trainer(ctx, model, rows)
	if err != nil {
		return nil, err
	}
	var queue []int32
	for step := range steps {
		if len(queue) < size {
			queue = append(queue, shuffled(partnered, rng)...)
		}
		rows.load(queue[:size])
		queue = queue[size:]
		if err := trainer.Step(m.LearningRate); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		m.Progress("sdne", step+1, steps)
	}
	return m.encodeAll(ctx, model, rows)
}

// checkCost refuses what would not fit or would take hours.
func (m *SDNE) checkCost(widths []int, batchSize, steps int) error {
	const (
		bytesPerWeight = 72   // both halves, with gradients, Adam's averages and copies
		bytesPerUnit   = 48   // of one protein of a batch
		mostProducts   = 4e13 // about an hour on two cores
		remedy         = "lower its hidden, batch_size or epochs, or use node2vec, line or hope"
	)
	weights, units := 0.0, float64(batchSize)
	for i, width := range widths[1:] {
		weights += float64(widths[i]) * float64(width)
		units += float64(widths[i])
	}
	// A step has a cost of its own, about that of 200 more proteins in its batch.
	if products := weights * float64(batchSize+200) * float64(steps); products > mostProducts {
		return interfaces.Invalidf("%d steps on %d proteins would take about %.0f hours; %s", steps, widths[0], math.Ceil(products/mostProducts), remedy)
	}
	return m.CheckMemory(bytesPerWeight*weights+bytesPerUnit*units*float64(batchSize), "sdne", remedy)
}

func shuffled(proteins []int32, rng *rand.Rand) []int32 {
	order := slices.Clone(proteins)
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

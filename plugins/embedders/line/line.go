// Package line embeds proteins by LINE, which learns from sampled edges.
//
// The first order makes σ(xᵤ·xᵥ) high on edges, so partners are alike. The
// second does so for σ(xᵤ·yᵥ), with y a vector of v as a context, so proteins
// with the same partners are alike.
package line

import (
	"context"
	"errors"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/skipgram"
)

// Plugin is the embedder line.
var Plugin = interfaces.Define[LINE](interfaces.Description{
	Name:    "line",
	Summary: "Vectors that keep first- and second-order proximity, learned from sampled edges",
	Details: "Edges are drawn by weight and learned with negative sampling. With order=3 each order gets half of the " +
		"dimensions. Each order's vector has length 1; that of a protein without partners is zero. SVCC's authors ran " +
		"5 epochs of an Adam optimiser. This is the plain gradient descent of the LINE paper, which needs more.",
	Citation: "Tang et al., LINE: Large-scale information network embedding, WWW 2015",
})

// LINE holds the parameters of the method.
type LINE struct {
	interfaces.Env
	Dimensions   int     `param:"dimensions" default:"64" range:"[1,4096]" help:"length of a vector"`
	Order        int     `param:"order" default:"3" range:"[1,3]" help:"proximity to keep: 1, 2, or 3 for both side by side"`
	Epochs       int     `param:"epochs" default:"100" range:"[1,100000]" help:"samples for each edge, each way round"`
	Negatives    int     `param:"negatives" default:"5" range:"[1,100]" help:"negative samples for each edge"`
	LearningRate float64 `param:"learning_rate" default:"0.025" range:"(0,1]" help:"first step size, which falls linearly to zero"`
	Expand       int     `param:"expand" default:"0" range:"[0,inf)" help:"a protein with fewer partners than this also learns from its partners' partners"`
}

const bothOrders = 3

// Validate refuses too few dimensions to share between the orders.
func (m *LINE) Validate() error {
	if m.Order == bothOrders && m.Dimensions < 2 {
		return errors.New("order=3 needs at least 2 dimensions")
	}
	return nil
}

// Embed trains each order, scales its vectors to length 1, and joins them.
func (m *LINE) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	n := data.Network.Size()
	if err := m.CheckMemory(skipgram.Memory(n, m.Dimensions), "line", "lower its dimensions"); err != nil {
		return nil, err
	}
	vectors := interfaces.NewVectors(n, m.Dimensions)
	if data.Network.EdgeCount() == 0 {
		return vectors, ctx.Err()
	}
	job, column := m.sampleEdges(data.Network), 0
	for order, dimensions := range m.dimensionsByOrder() {
		if dimensions == 0 {
			continue
		}
		job.Stage, job.Dimensions, job.Tied = stages[order], dimensions, order == 0
		learned, err := skipgram.Train(ctx, m.Env, m.Rand(order), job)
		if err != nil {
			return nil, err
		}
		for protein, degree := range job.Frequency {
			if degree > 0 {
				copy(vectors.Row(protein)[column:], unit(learned.Row(protein)))
			}
		}
		column += dimensions
	}
	return vectors, nil
}

var stages = [2]string{"line, first order", "line, second order"}

func (m *LINE) dimensionsByOrder() (dimensions [2]int) {
	if m.Order == bothOrders {
		return [2]int{m.Dimensions / 2, m.Dimensions - m.Dimensions/2}
	}
	dimensions[m.Order-1] = m.Dimensions
	return dimensions
}

// sampleEdges returns a job whose pairs are edges, drawn by weight.
func (m *LINE) sampleEdges(network *interfaces.Sparse) skipgram.Job {
	degrees := graph.Strengths(graph.Rescaled(network))
	byDegree, byWeight := alias.New(degrees), alias.NewNeighbors(network)
	return skipgram.Job{
		Negatives:    m.Negatives,
		Stride:       1,
		Rate:         m.LearningRate,
		Frequency:    degrees,
		Items:        m.Epochs * 2 * network.EdgeCount(),
		PairsPerItem: 1,
		Emit: func(start, end int, rng *rand.Rand, pairs *skipgram.Pairs) {
			var sources, targets [64]int32
			for ; start < end; start += len(sources) {
				drawn := sources[:min(len(sources), end-start)]
				for i := range drawn {
					drawn[i] = byDegree.Pick(rng.Uint64())
				}
				byWeight.DrawEach(targets[:], drawn, rng)
				for i, u := range drawn {
					v := targets[i]
					// The paper's weights Σₖ wᵤₖ·wₖᵥ/dₖ add up to u's own, hence one half.
					if network.Degree(u) < m.Expand && rng.IntN(2) == 0 {
						v = byWeight.Draw(v, rng)
					}
					if u != v {
						pairs.Add(u, v)
					}
				}
			}
		},
	}
}

// unit scales x to length 1 in place.
func unit(x []float32) []float32 {
	vector := blas32.Vector{N: len(x), Inc: 1, Data: x}
	if length := blas32.Nrm2(vector); length > 0 {
		blas32.Scal(1/length, vector)
	}
	return x
}

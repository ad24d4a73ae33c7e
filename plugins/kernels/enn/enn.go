// Package enn is the evolution neural network of Huang, Liao and Wu (2018).
package enn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "enn".
var Plugin = interfaces.Define[ENN](interfaces.Description{
	Name:    "enn",
	Summary: "The transition matrix of an evolution neural network",
	Details: "A sigmoid network with dropout learns, by cross-entropy, to give the rows of the adjacency matrix A " +
		"from an input of zeros. With EA for its output, the kernel is T = sigmoid(EAᵀ + EA + A). " +
		"A blank input makes every row of EA the same, and the loss is least where that row is degree/n, " +
		"so new pairs rank as the sum of their degrees does. The weights of interactions are not used.",
	Citation: "Huang, Liao and Wu (2018). Completing sparse and disconnected protein-protein network by deep learning. BMC Bioinformatics. Eq. 2.",
})

// ENN holds the shape of the network and its training schedule.
type ENN struct {
	interfaces.Env
	Hidden []int   `param:"hidden" default:"128,32,128" range:"[2,4096]" help:"sizes of the hidden layers"`
	Keep   float64 `param:"keep" default:"0.9" range:"(0,1]" help:"share of the hidden units that dropout keeps"`
	Steps  int     `param:"steps" default:"200" range:"[1,inf)" help:"full-batch Adam steps"`
	Rate   float64 `param:"rate" default:"0.003" range:"(0,1]" help:"first learning rate, which falls to zero"`
}

// Validate refuses a network without a hidden layer.
func (e *ENN) Validate() error {
	if len(e.Hidden) == 0 {
		return errors.New("hidden needs at least one layer, such as 128")
	}
	return nil
}

// Similarity returns T = sigmoid(EAᵀ + EA + A), the paper's Eq. 2.
func (e *ENN) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	if len(data.Proteins) == 0 {
		return linalg.FromSparse(data.Network), ctx.Err()
	}
	b, err := e.evolve(ctx, data.Network)
	if err != nil {
		return nil, err
	}
	return linalg.FromFactors(ctx, e.Env, len(b), transitions(b, data.Network))
}

// transitions factors T, given that every row of EA is b. It is the smooth, and
// so low-rank, sigmoid(bᵢ + bⱼ) plus a correction on the edges.
func transitions(b []float64, network *interfaces.Sparse) interfaces.Factors {
	u, c := interpolateSigmoid(b)
	onEdges := linalg.MapSparse(network, func(i, j int32, _ float64) float64 {
		return classify.Sigmoid(b[i]+b[j]+1) - classify.Sigmoid(b[i]+b[j])
	})
	return interfaces.Factors{Sparse: onEdges, U: u, C: c}
}

// interpolateSigmoid returns U and C with sigmoid(bᵢ + bⱼ) = (U·C·Uᵀ)ᵢⱼ up to
// rounding. C holds the function at pairs of Chebyshev nodes, and U the weights
// by which Lagrange's polynomial mixes the nodes.
func interpolateSigmoid(b []float64) (*mat.Dense, *mat.SymDense) {
	const tolerance, leastSpan = 1e-14, 1e-6
	span := max(floats.Max(b), leastSpan)
	// The sigmoid's nearest pole lies at iπ, so each node cuts the error by 4π/span.
	nodes := make([]float64, int(math.Ceil(math.Log(tolerance)/math.Log(span/(4*math.Pi)))))
	for p := range nodes {
		nodes[p] = span * (1 + math.Cos(math.Pi*(float64(p)+0.5)/float64(len(nodes)))) / 2
	}
	u, c := mat.NewDense(len(b), len(nodes), slices.Repeat([]float64{1}, len(b)*len(nodes))), mat.NewSymDense(len(nodes), nil)
	for p, node := range nodes {
		for q, other := range nodes {
			c.SetSym(p, q, classify.Sigmoid(node+other))
			for i := 0; i < len(b) && q != p; i++ {
				u.RawRowView(i)[p] *= (b[i] - other) / (node - other)
			}
		}
	}
	return u, c
}

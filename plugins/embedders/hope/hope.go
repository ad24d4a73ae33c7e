// Package hope embeds proteins by HOPE: the best low-rank factors of a matrix S
// of high-order proximities. With S ≈ U·Σ·Vᵀ, a protein's vector is its row of
// U·√Σ, as a source, followed by its row of V·√Σ, as a target.
package hope

import (
	"context"
	"errors"
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// Plugin is the embedder hope.
var Plugin = interfaces.Define[HOPE](interfaces.Description{
	Name:    "hope",
	Summary: "The truncated SVD of a high-order proximity, such as the Katz index",
	Details: "The proximity S is (I − βA)⁻¹βA for katz, with β = decay/ρ(A); (1 − α)(I − αP)⁻¹ for rooted-pagerank, " +
		"with α = decay and P the transition matrix; A² for common-neighbors; and A·D·A for adamic-adar, with D the " +
		"inverse of in- plus out-degree. Weights are divided by the largest. S is never formed. The first half of a " +
		"vector is the protein's row of U√Σ and the second its row of V√Σ. For a symmetric S the halves differ only " +
		"in signs. Proteins far from the dense parts of the network get vectors near zero.",
	Citation: "Ou et al., Asymmetric transitivity preserving graph embedding, KDD 2016",
})

// HOPE holds the parameters of the method.
type HOPE struct {
	interfaces.Env
	Dimensions int     `param:"dimensions" default:"64" range:"[2,1024]" help:"length of a vector, which is twice the rank"`
	Proximity  string  `param:"proximity" default:"katz" choices:"katz,rooted-pagerank,common-neighbors,adamic-adar" help:"the matrix to factorise"`
	Decay      float64 `param:"decay" default:"0.5" range:"[0.001,0.99]" help:"how much longer paths count in katz and rooted-pagerank"`
}

// Validate refuses dimensions that cannot be halved.
func (m *HOPE) Validate() error {
	if m.Dimensions%2 != 0 {
		return errors.New("dimensions must be even: half describe a protein as a source and half as a target")
	}
	return nil
}

// Embed factorises the proximity.
func (m *HOPE) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	const bytesPerValue = 64 // the eigensolver holds several float64 blocks, each wider than the result
	n, rank := data.Network.Size(), m.Dimensions/2
	if err := m.CheckMemory(bytesPerValue*float64(n)*float64(m.Dimensions), "hope", "lower its dimensions"); err != nil {
		return nil, err
	}
	vectors := interfaces.NewVectors(n, m.Dimensions)
	if data.Network.EdgeCount() == 0 {
		return vectors, ctx.Err()
	}
	m.Progress("hope", 0, 1)
	triplets, err := proximities[m.Proximity](m.newSolver(data.Network), ctx, min(rank, n))
	if err != nil {
		return nil, err
	}
	for k, t := range triplets {
		root := math.Sqrt(t.sigma)
		for protein := range n {
			vectors.Row(protein)[k] = float32(root * t.u[protein])
			vectors.Row(protein)[rank+k] = float32(root * t.v[protein])
		}
	}
	m.Progress("hope", 1, 1)
	return vectors, nil
}

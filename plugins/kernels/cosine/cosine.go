// Package cosine turns any embedder into a kernel.
package cosine

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "cosine".
var Plugin = interfaces.Define[Cosine](interfaces.Description{
	Name:    "cosine",
	Summary: "The cosine of the angle between two proteins' embeddings",
	Details: "Scores lie between −1 and 1. A protein whose vector is missing or zero takes the mean of the others' " +
		"unit vectors, so its score with a protein is that protein's mean cosine.",
	IgnoresNetwork: true,
})

// Cosine compares the vectors of an embedder.
type Cosine struct {
	interfaces.Env
	Of interfaces.Embedder `param:"of" default:"node2vec" help:"the embedder whose vectors are compared"`
}

// Similarity returns U·Uᵀ, where the rows of U are the unit vectors.
func (c *Cosine) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	vectors, err := c.Of.Embed(ctx, data)
	if err != nil {
		return nil, err
	}
	u, err := evidence.NewFactor(c.Env, vectors.Rows, vectors.Dim)
	if err != nil {
		return nil, err
	}
	covered, sum, count := make([]bool, vectors.Rows), make([]float64, vectors.Dim), 0.0
	for protein := range covered {
		unit := u.RawRowView(protein)
		for i, value := range vectors.Row(protein) {
			unit[i] = float64(value)
		}
		if covered[protein] = evidence.Normalize(unit); covered[protein] {
			floats.Add(sum, unit)
			count++
		}
	}
	for protein, has := range covered {
		if !has {
			floats.ScaleTo(u.RawRowView(protein), 1/max(count, 1), sum)
		}
	}
	evidence.Report(c.Env, "cosine", covered)
	return linalg.FromFactors(ctx, c.Env, vectors.Rows, evidence.Gram(u, 1))
}

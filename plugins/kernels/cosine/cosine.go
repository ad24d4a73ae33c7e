// Package cosine turns any embedder into a kernel.
package cosine

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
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

// Similarity implements [interfaces.Kernel].
func (c *Cosine) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	vectors, err := c.Of.Embed(ctx, data)
	if err != nil {
		return nil, err
	}
	cosines, covered, err := evidence.Cosines(ctx, c.Env, vectors)
	if err == nil {
		evidence.Report(c.Env, "cosine", covered)
	}
	return cosines, err
}

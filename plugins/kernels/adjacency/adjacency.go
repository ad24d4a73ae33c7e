// Package adjacency offers the training network as a kernel.
package adjacency

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "adjacency".
var Plugin = interfaces.Define[Adjacency](interfaces.Description{
	Name:    "adjacency",
	Summary: "The known interactions themselves, as a part for rl and the fusions",
	Details: "An interaction scores its weight, or 1 if the file gave none. Every other pair scores 0, " +
		"so on its own this kernel predicts nothing.",
})

// Adjacency is the matrix A of the training network.
type Adjacency struct{}

// Similarity implements [interfaces.Kernel].
func (Adjacency) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	return linalg.FromSparse(data.Network), ctx.Err()
}

// Package confidence tells a learner how reliable a pair's short paths are.
package confidence

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "confidence".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "confidence",
	Summary: "Features: paths of two steps by the network's weights",
	Details: "An interaction's confidence is the squared quantile of its weight, so only their order counts. The column both " +
		"sums the product of the two confidences over the common neighbours, and first_ab only that of the step from A. " +
		"The node feature mean is that of a protein's interactions. Alone, it scores both.",
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	ranked := &interfaces.Sparse{Start: data.Network.Start, Index: data.Network.Index, Value: graph.Quantiles(data.Network.Value)}
	floats.Mul(ranked.Value, ranked.Value) // squaring sets the best interactions further apart
	confident := walk.Symmetric(ranked)
	f.Add("both", walk.New(confident, confident))
	f.AddBothWays("first", walk.New(confident, f.Partners))
	f.AddNode("mean", f.PerPartner(confident.RowSums()))
	return f.Matrix(f.Sum("both")), ctx.Err()
}

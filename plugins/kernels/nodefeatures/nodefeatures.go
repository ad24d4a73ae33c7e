// Package nodefeatures tells a learner how likely each protein is to bind anything.
package nodefeatures

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// Plugin is the kernel "node-features".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "node-features",
	Summary: "Features: each protein's degree, and its partners' mean degree",
	Details: "The node features are degree and partner_degree. Alone, it scores the product of the degrees.",
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	f.AddNode("degree", f.Degrees)
	f.AddNode("partner_degree", f.PerPartner(f.Partners.Times(f.Degrees)))
	return f.Matrix(interfaces.PairScores(len(f.Degrees), func(a, b int32) float64 { return f.Degrees[a] * f.Degrees[b] })), ctx.Err()
}

// Package domains scores a pair by the protein domains that it shares.
package domains

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
)

// Plugin is the kernel "domains".
var Plugin = interfaces.Define[Domains](interfaces.Description{
	Name:    "domains",
	Summary: "Overlap of two proteins' domains, such as Pfam families",
	Details: "The score is the Jaccard similarity of the two sets of domains. " +
		"A pair with a protein that has none gets the mean score of the other pairs.",
	Requires:       []interfaces.Input{interfaces.Domains},
	IgnoresNetwork: true,
})

// Domains is the Jaccard similarity of domain sets.
type Domains struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (d Domains) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	alike := func(float64) float64 { return 1 }
	return evidence.Jaccard(d.Env, "domains", data.Network, data.Terms[interfaces.Domains].Direct, alike), ctx.Err()
}

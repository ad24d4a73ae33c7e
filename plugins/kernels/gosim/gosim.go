// Package gosim scores a pair by the Gene Ontology terms that it shares.
package gosim

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
)

// Plugin is the kernel "go".
var Plugin = interfaces.Define[SimGIC](interfaces.Description{
	Name:    "go",
	Summary: "Similarity of two proteins' Gene Ontology annotations",
	Details: "The score is simGIC: the information content of the terms that both proteins have, over that of the terms " +
		"that either has, ancestors included. A term's information content is −ln of the share of the annotated " +
		"proteins that have it. A pair with an unannotated protein gets the mean score of the other pairs. " +
		"Most pairs share a broad term, so rl of a fusion that gives it weight takes the dense path.",
	Requires:       []interfaces.Input{interfaces.GO},
	IgnoresNetwork: true,
})

// SimGIC is the Jaccard similarity of propagated terms, weighted by their information content.
type SimGIC struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (s SimGIC) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	information := func(share float64) float64 { return -math.Log(share) }
	return evidence.Jaccard(s.Env, "go", data.Network, data.Terms[interfaces.GO].Propagated, information), ctx.Err()
}

// Package blast scores a pair by the likeness of its sequences.
package blast

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "blast".
var Plugin = interfaces.Define[BLAST](interfaces.Description{
	Name:    "blast",
	Summary: "Sequence similarity, from a BLAST or DIAMOND table",
	Details: "A pair scores ln(1 + bit score) for its best hit in either direction. A pair without a hit scores 0, " +
		"as nearly all pairs do, so 0 is also the neutral value of a protein that was not searched. " +
		"Coverage counts the proteins with a hit.",
	Requires:       []interfaces.Input{interfaces.BLAST},
	IgnoresNetwork: true,
})

// BLAST is ln(1 + bit score).
type BLAST struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (b BLAST) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	hits := data.Pairs[interfaces.BLAST]
	hasHit := make([]bool, hits.Size())
	for _, protein := range hits.Index {
		hasHit[protein] = true
	}
	evidence.Report(b.Env, "blast", hasHit)
	scores := linalg.MapSparse(hits, func(_, _ int32, bits float64) float64 { return math.Log1p(max(bits, 0)) })
	return linalg.FromSparse(scores), ctx.Err()
}

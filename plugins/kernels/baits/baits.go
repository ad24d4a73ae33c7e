// Package baits tells a learner which way round a screen saw its interactions.
package baits

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "baits".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "baits",
	Summary: "Features: who was a bait, and the baits and preys that two proteins share",
	Details: "The node features are is_bait, preys and baits: how many a protein found, and was found by. shared_baits sums " +
		"1/preys over the baits that found both, and shared_preys sums 1/baits over the preys that both found. chain counts " +
		"the preys of one that found the other, each discounted by the root of both numbers. Alone, it scores the sum of the first two.",
	Requires: []interfaces.Input{interfaces.Baits},
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	rows, isBait := make([][]walk.Entry, len(data.Proteins)), make([]float64, len(data.Proteins))
	for _, seen := range slices.Compact(slices.Clone(data.Tables[interfaces.Baits].Pairs)) {
		if data.Network.Has(seen.A, seen.B) {
			rows[seen.A], isBait[seen.A] = append(rows[seen.A], walk.Entry{Column: seen.B, Value: 1}), 1
		}
	}
	finds := walk.OfRows(rows, len(rows))
	preys, baits := finds.RowSums(), finds.Reversed().RowSums()
	byBait := finds.Reweighted(func(bait, _ int32, _ float64) float64 { return 1 / math.Sqrt(preys[bait]) })
	byPrey := finds.Reweighted(func(_, prey int32, _ float64) float64 { return 1 / math.Sqrt(baits[prey]) })

	f := features.NewFamily(data.Network)
	f.AddNode("is_bait", isBait)
	f.AddNode("preys", preys)
	f.AddNode("baits", baits)
	f.Add("shared_baits", walk.New(byBait.Reversed(), byBait))
	f.Add("shared_preys", walk.New(byPrey, byPrey.Reversed()))
	f.AddBothWays("chain", walk.New(byPrey, byBait))
	return f.Matrix(f.Sum("shared_baits", "shared_preys")), ctx.Err()
}

package association

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/walk"
	"github.com/ppilab/ppilab/plugins/kernels/spectrum"
)

const (
	joinedTwoSteps   = "joined_2_steps"
	joinedThreeSteps = "joined_3_steps"
)

// merge joins the nearest neighbours of every kind, and those by shared terms,
// into one network. Each kind counts as much as its neighbours tend to interact.
func (n *Neighbors) merge(ctx context.Context, network *interfaces.Sparse) error {
	// A protein keeps so many neighbours, which together are worth so many interactions, unless they are faint.
	const kept, interactionsWorth, faint = 12, 2, 0.5
	kinds := n.steps()
	for _, t := range n.terms {
		alike, err := nearest.ByKernel(ctx, n.env, "comparing terms of "+t.name, walk.New(t.has, t.has.Reversed()), network)
		if err != nil {
			return err
		}
		kinds = append(kinds, alike)
	}
	worth := make([]float64, len(kinds))
	for i, alike := range kinds {
		worth[i] = shareThatInteracts(alike.Out, network)
	}
	if len(worth) > 0 {
		floats.Scale(1/slices.Max(worth), worth)
	}
	merged, err := nearest.BySpread(ctx, n.env, network.Size(), kept, func(x int32, reach *paths.Reach) {
		for i, alike := range kinds {
			reach.AddRow(alike.Out, x, worth[i])
		}
	})
	var edges []interfaces.Edge
	for x, sum := range merged.RowSums() {
		weights := merged.Out.Weights(int32(x))
		for i, y := range merged.Out.Neighbors(int32(x)) {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: int32(x), B: y}, Weight: interactionsWorth * weights[i] / (sum + faint)})
		}
	}
	n.likeness = interfaces.NewSparse(network.Size(), edges)
	return err
}

// shareThatInteracts is never zero, so that without interactions all kinds still count.
func shareThatInteracts(alike, network *interfaces.Sparse) float64 {
	interacting, all := 1e-6, 1.0
	for x := range int32(alike.Size()) {
		weights := alike.Weights(x)
		for i, y := range alike.Neighbors(x) {
			if all += weights[i]; network.Has(x, y) {
				interacting += weights[i]
			}
		}
	}
	return interacting / all
}

// addJoined takes two, three and four steps on a network of interactions and
// likeness together, which holds where the interactions alone fall apart.
func (n *Neighbors) addJoined(ctx context.Context, f *features.Family) error {
	joined := interfaces.NewSparse(n.likeness.Size(), slices.AppendSeq(slices.Collect(n.likeness.Edges()), f.Partners.Out.Edges()))
	discount := graph.Strengths(joined)
	for x, strength := range discount {
		discount[x] = 1 / math.Sqrt(strength+1)
	}
	scaled := linalg.MapSparse(joined, func(x, y int32, weight float64) float64 { return weight * (discount[x] * discount[y]) })
	// Keeping only the strongest double steps bounds the cost of the longer walks.
	two, err := nearest.BySpread(ctx, n.env, joined.Size(), 2*nearest.Count, func(x int32, reach *paths.Reach) {
		for i, u := range scaled.Neighbors(x) {
			if scaled.Degree(u) < nearest.Promiscuous {
				reach.AddRow(scaled, u, scaled.Weights(x)[i])
			}
		}
	})
	if err != nil {
		return err
	}
	one := walk.Symmetric(scaled)
	f.Add(joinedTwoSteps, walk.New(one, one))
	f.MarkHard()
	f.AddBothWays(joinedThreeSteps, walk.New(two, one))
	f.Add("joined_4_steps", walk.New(two, two.Reversed()))
	// Likeness is smooth, so a few eigenvectors hold what it adds.
	return spectrum.Kernel{Env: n.env, Rank: 24, Discount: 0.5}.AddFilters(ctx, f, "joined_", joined)
}

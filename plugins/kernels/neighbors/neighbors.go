// Package neighbors asks whether the proteins with partners like A's, its nearest
// neighbours, bind B. That is collaborative filtering of the adjacency matrix.
package neighbors

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "neighbors".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "neighbors",
	Summary: "Features: votes of the nearest neighbours, the proteins with the most similar partners",
	Details: "Each protein has 32 nearest neighbours, by the cosine of their sets of partners. In votes_ab, those of A " +
		"that bind B vote with their similarity; in close_votes_ab with its square; and in regression_ab with the " +
		"weights that best add their partners up to A's. In mutual_votes they bind the neighbours of B. The node " +
		"features tell how near a protein's neighbours are, and how often their votes are right. " +
		"Alone, it scores the regression both ways round. Weights are ignored.",
	Citation: "Ning and Karypis, SLIM: sparse linear methods for top-N recommender systems, ICDM 2011",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	sets := newPartnerSets(f.Partners)
	alike, err := sets.nearest(ctx, k.Env)
	if err != nil {
		return nil, err
	}
	regressed, err := sets.regress(ctx, k.Env, alike)
	if err != nil {
		return nil, err
	}
	closest := alike.Reweighted(func(_, _ int32, similarity float64) float64 { return similarity * similarity })
	votes := walk.New(alike, f.Partners)
	f.AddBothWays("votes", votes)
	f.Add("mutual_votes", walk.New(alike, f.Partners, alike.Reversed()))
	f.AddBothWays("close_votes", walk.New(closest, f.Partners))
	f.MarkHard()
	f.AddBothWays("regression", walk.New(regressed, f.Partners))
	f.MarkHard()
	f.AddNode("similarity", alike.RowSums())
	f.AddNode("close_similarity", closest.RowSums())
	f.AddNode("typical_degree", nearest.TypicalDegree(alike, data.Network))
	f.Evidence = func(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
		return nearest.Explain(data, pairs, alike), ctx.Err()
	}
	if err := k.addTrust(ctx, f, alike, votes); err != nil {
		return nil, err
	}
	return f.Matrix(f.Sum("regression")), nil
}

// addTrust adds the votes that a protein's neighbours give to its known partners
// and to all other proteins, and those that it receives in the same two ways.
func (k Kernel) addTrust(ctx context.Context, f *features.Family, alike walk.Step, votes *walk.Walk) error {
	onEdges, err := votes.At(ctx, k.Env, f.Partners.Out)
	if err != nil {
		return err
	}
	given, received := make([]float64, len(f.Degrees)), make([]float64, len(f.Degrees))
	for x := range int32(len(given)) {
		for i, y := range onEdges.Neighbors(x) {
			given[x] += onEdges.Weights(x)[i]
			received[y] += onEdges.Weights(x)[i]
		}
	}
	f.AddNode("right_votes_given", f.PerPartner(given))
	f.AddNode("right_votes_received", f.PerPartner(received))
	f.AddNode("other_votes_given", excess(alike.Times(f.Degrees), given))
	f.AddNode("other_votes_received", excess(f.Partners.Times(alike.Reversed().RowSums()), received))
	return nil
}

// excess returns whole − part, and 0 where that is only rounding.
func excess(whole, part []float64) []float64 {
	const rounding = 1e-9
	for x := range whole {
		if whole[x] -= part[x]; whole[x] < rounding*part[x] {
			whole[x] = 0
		}
	}
	return whole
}

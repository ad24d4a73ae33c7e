// Package clusterone finds overlapping complexes by greedy growth of cohesiveness.
//
// Nepusz, Yu and Paccanaro, Nature Methods 9:471, 2012.
package clusterone

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"gonum.org/v1/gonum/floats"
)

// Plugin is the predictor clusterone.
var Plugin = interfaces.Define[ClusterONE](interfaces.Description{
	Name:     "clusterone",
	Predicts: interfaces.Complexes,
	Summary:  "Overlapping sets of greatest cohesiveness, grown from each protein",
	Details: "A set's cohesiveness, which is also its score, is inner / (inner + boundary + penalty·size), where inner " +
		"and boundary are the weights of the edges within it and leaving it. From each protein, the neighbour that " +
		"raises it most is added, or the member removed, until no step helps; up to 100 neighbours that tie are added together. " +
		"Sets whose affinity |A∩B|²/(|A||B|) " +
		"is above `overlap` are united, and small or sparse ones are dropped. The least density is by default 0.3 on " +
		"a weighted network; otherwise 0.6 if the transitivity is under 0.1, and else 0.5. Weights count as " +
		"confidences, so if any exceeds 1 all are divided by the largest. Two defaults depart from the original: it grows only from " +
		"proteins that are in no set yet, by falling degree, which is `seeds=unused` here; and its program also unites sets whose affinity is " +
		"exactly the threshold, such as four proteins within five at 0.8, which `overlap=0.799` does here.",
	Citation: "Nepusz, Yu and Paccanaro, Detecting overlapping protein complexes in protein-protein interaction " +
		"networks, Nature Methods 9:471, 2012",
})

// ClusterONE is clustering with overlapping neighbourhood expansion.
type ClusterONE struct {
	interfaces.Env
	Seeds      string   `param:"seeds" default:"all" choices:"all,unused" help:"grow from every protein, or by falling weighted degree from those in no set yet"`
	Penalty    float64  `param:"penalty" default:"2" range:"[0,inf)" help:"weight of the unseen edges that each protein is assumed to have"`
	Overlap    float64  `param:"overlap" default:"0.8" range:"[0,1]" help:"affinity above which two sets are united"`
	MinDensity *float64 `param:"min_density" default:"none" range:"[0,1]" help:"least weighted density of a complex; none chooses it from the network"`
	MinSize    int      `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

// Predict grows, merges and filters.
func (m *ClusterONE) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	g := m.confidences(data.Network)
	minDensity, err := m.leastDensity(ctx, g)
	if err != nil {
		return nil, err
	}
	newGrower := func() *graph.Grower {
		return graph.NewGrower(g, graph.Growth{Penalty: m.Penalty, MinDensity: minDensity})
	}
	grown, err := graph.Map(ctx, m.Env, "growing", g.Size(), newGrower, func(grower *graph.Grower, seed int) interfaces.Complex {
		return grower.Grow([]int32{int32(seed)})
	})
	if err != nil {
		return nil, err
	}

	if m.Seeds == "unused" {
		grown = fromUnusedSeeds(g, grown)
	}
	var groups [][]int32
	for _, c := range sets.Distinct(grown, m.MinSize) {
		groups = append(groups, c.Members)
	}
	groups, err = sets.Redundancy{Proteins: g.Size(), Overlap: sets.Affinity, Above: m.Overlap}.Unite(ctx, groups)
	if err != nil {
		return nil, err
	}

	var found []interfaces.Complex
	grower, scanner := newGrower(), graph.NewScanner(g)
	for _, members := range groups {
		if graph.AtLeast(scanner.Density(members), minDensity) {
			found = append(found, grower.Score(members))
		}
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

// fromUnusedSeeds goes through the seeds by falling weighted degree, and keeps
// what grew from those that no kept set holds.
func fromUnusedSeeds(g *interfaces.Sparse, grown []interfaces.Complex) (kept []interfaces.Complex) {
	used := make([]bool, g.Size())
	for _, seed := range graph.StrongestFirst(g) {
		if used[seed] {
			continue
		}
		kept = append(kept, grown[seed])
		for _, v := range grown[seed].Members {
			used[v] = true
		}
	}
	return kept
}

// confidences brings the weights to the scale that the penalty and densities assume.
func (m *ClusterONE) confidences(g *interfaces.Sparse) *interfaces.Sparse {
	if g.EdgeCount() == 0 {
		return g
	}
	largest := slices.Max(g.Value)
	if largest == 1 || largest < 1 && g.Weighted() {
		return g
	}
	m.Notef("weights are read as confidences, so they were divided by the largest, %g", largest)
	return graph.Rescaled(g)
}

func (m *ClusterONE) leastDensity(ctx context.Context, g *interfaces.Sparse) (float64, error) {
	if m.MinDensity != nil {
		return *m.MinDensity, nil
	}
	if g.Weighted() {
		return 0.3, nil
	}
	common, err := graph.CommonNeighbors(ctx, m.Env, g)
	// Transitivity is the share of the paths of two edges that a third one closes.
	closed, paths := floats.Sum(common), 0.0
	for v := range int32(g.Size()) {
		paths += float64(g.Degree(v) * (g.Degree(v) - 1))
	}
	if closed < 0.1*paths {
		return 0.6, err
	}
	return 0.5, err
}

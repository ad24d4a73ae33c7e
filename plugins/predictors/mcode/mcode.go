// Package mcode finds complexes as regions of proteins with dense neighbourhoods.
//
// Bader and Hogue, BMC Bioinformatics 4:2, 2003.
package mcode

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor mcode.
var Plugin = interfaces.Define[MCODE](interfaces.Description{
	Name:     "mcode",
	Predicts: interfaces.Complexes,
	Summary:  "Regions of proteins whose neighbourhoods hold dense k-cores",
	Details: "A protein's weight is k times the density of the highest k-core of its closed neighbourhood. From the " +
		"heaviest protein not yet taken, a complex spreads to every free neighbour whose weight is within `cutoff` of " +
		"the seed's. Complexes without a 2-core are dropped. Fluff then adds neighbours whose own neighbourhood is " +
		"dense, which lets complexes overlap, and the haircut trims each to its 2-core. Edge weights are not used. " +
		"The score is density times size.",
	Citation: "Bader and Hogue, An automated method for finding molecular complexes in large protein interaction " +
		"networks, BMC Bioinformatics 4:2, 2003",
})

// MCODE is molecular complex detection.
type MCODE struct {
	interfaces.Env
	Cutoff  float64  `param:"cutoff" default:"0.2" range:"[0,1]" help:"share by which a member's weight may fall short of the seed's"`
	Haircut bool     `param:"haircut" default:"true" help:"trim each complex to its 2-core"`
	Fluff   *float64 `param:"fluff" default:"none" range:"[0,1]" help:"add the neighbours whose closed neighbourhood is denser than this"`
	MinSize int      `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

// A vertex is what a protein's closed neighbourhood says of it.
type vertex struct{ weight, density float64 }

// Predict weights the vertices, spreads from seeds, and post-processes.
func (m *MCODE) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	g := graph.Unweighted(data.Network)
	vertices, err := graph.Scan(ctx, m.Env, "weighting", g, g.Size(), func(s *graph.Scanner, i int) vertex {
		return weigh(s, sets.With(g.Neighbors(int32(i)), int32(i)))
	})
	if err != nil {
		return nil, err
	}
	seeds := sets.All(g.Size())
	slices.SortStableFunc(seeds, func(a, b int32) int { return cmp.Compare(vertices[b].weight, vertices[a].weight) })

	var found []interfaces.Complex
	s, taken := graph.NewScanner(g), make([]bool, g.Size())
	for _, seed := range seeds {
		if taken[seed] || vertices[seed].weight == 0 {
			continue
		}
		members := m.spread(g, seed, vertices, taken)
		if len(twoCore(s, members)) == 0 {
			continue
		}
		if m.Fluff != nil {
			members = graph.Attach(members, s.Outsiders(members, 1), func(o graph.Outsider) bool {
				return !taken[o.Protein] && vertices[o.Protein].density > *m.Fluff
			})
		}
		if m.Haircut {
			members = twoCore(s, members)
		}
		found = append(found, interfaces.Complex{Members: members, Score: s.Density(members) * float64(len(members))})
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

func weigh(s *graph.Scanner, neighborhood []int32) vertex {
	sub := s.Induced(neighborhood)
	density := graph.Density(float64(sub.EdgeCount()), sub.Size())
	if sub.Size() < 3 {
		return vertex{density: density} // one partner says nothing of how dense a region is
	}
	numbers, _ := graph.CoreNumbers(sub)
	k := slices.Max(numbers)
	return vertex{float64(k) * s.Density(sets.Pick(neighborhood, graph.KCore(numbers, k))), density}
}

// spread takes the free proteins that the seed reaches through heavy enough ones.
func (m *MCODE) spread(g *interfaces.Sparse, seed int32, vertices []vertex, taken []bool) []int32 {
	least := vertices[seed].weight * (1 - m.Cutoff)
	members := []int32{seed}
	taken[seed] = true
	for i := 0; i < len(members); i++ {
		for _, v := range g.Neighbors(members[i]) {
			if !taken[v] && graph.AtLeast(vertices[v].weight, least) {
				members, taken[v] = append(members, v), true
			}
		}
	}
	slices.Sort(members)
	return members
}

func twoCore(s *graph.Scanner, members []int32) []int32 {
	numbers, _ := graph.CoreNumbers(s.Induced(members))
	return sets.Pick(members, graph.KCore(numbers, 2))
}

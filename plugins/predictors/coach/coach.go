// Package coach finds complexes as dense cores of neighbourhoods, with attachments.
//
// Wu, Li, Kwoh and Ng, BMC Bioinformatics 10:169, 2009.
package coach

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor coach.
var Plugin = interfaces.Define[COACH](interfaces.Description{
	Name:     "coach",
	Predicts: interfaces.Complexes,
	Summary:  "Dense cores of each protein's neighbourhood, with the proteins close to them",
	Details: "In each protein's neighbourhood, without the partners that have no other edge there, those of at least " +
		"the mean degree form the core graph. If it is sparser than `density`, it is split by removing its own " +
		"high-degree proteins and giving them back to each piece; a piece is then trimmed and extended to a maximal " +
		"dense core. Of two cores whose affinity |A∩B|²/(|A||B|) reaches `affinity`, the one with the greater density " +
		"times size stays. A protein linked to more than `closeness` of a core is attached to it. Edge weights are " +
		"not used. The score is the core's density times its size.",
	Citation: "Wu, Li, Kwoh and Ng, A core-attachment based method to detect protein complexes in PPI networks, " +
		"BMC Bioinformatics 10:169, 2009",
})

// COACH is the core-attachment method.
type COACH struct {
	interfaces.Env
	Density   float64 `param:"density" default:"0.7" range:"(0,1]" help:"least density of a core"`
	Affinity  float64 `param:"affinity" default:"0.225" range:"(0,1]" help:"affinity from which two cores are redundant"`
	Closeness float64 `param:"closeness" default:"0.5" range:"[0,1]" help:"an attachment is linked to more than this share of the core"`
	MinSize   int     `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

// Predict finds preliminary cores, filters redundant ones, and attaches proteins.
func (m *COACH) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	g := graph.Unweighted(data.Network)
	preliminary, err := graph.Scan(ctx, m.Env, "cores", g, g.Size(), func(s *graph.Scanner, i int) []interfaces.Complex {
		return m.coresAround(ctx, s, sets.With(g.Neighbors(int32(i)), int32(i)))
	})
	if err != nil {
		return nil, err
	}
	cores, err := m.withoutRedundancy(ctx, g.Size(), slices.Concat(preliminary...))
	if err != nil {
		return nil, err
	}
	found, err := graph.Scan(ctx, m.Env, "attachments", g, len(cores), func(s *graph.Scanner, i int) interfaces.Complex {
		core := cores[i].Members
		outsiders := s.Outsiders(core, int(m.Closeness*float64(len(core)))+1)
		return interfaces.Complex{Members: graph.Attach(core, outsiders, nil), Score: cores[i].Score}
	})
	if err != nil {
		return nil, err
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

// coresAround returns the preliminary cores of a closed neighbourhood.
func (m *COACH) coresAround(ctx context.Context, s *graph.Scanner, neighborhood []int32) (cores []interfaces.Complex) {
	neighborhood = withDegree(s.Induced(neighborhood), neighborhood, 2)
	if len(neighborhood) == 0 {
		return nil
	}
	names := coreVertices(s.Induced(neighborhood), neighborhood)
	if len(names) < 2 {
		return nil
	}
	coreGraph := graph.NewScanner(s.Induced(names))
	for _, piece := range m.coreRemoval(coreGraph, sets.All(len(names))) {
		if ctx.Err() != nil {
			break
		}
		core := m.extend(coreGraph, m.trim(coreGraph.Induced(piece), piece))
		cores = append(cores, interfaces.Complex{
			Members: sets.Pick(names, core),
			Score:   coreGraph.Density(core) * float64(len(core)),
		})
	}
	return cores
}

// coreRemoval splits a sparse set: without its core vertices it falls into
// components, each of which is split in turn and gets the core vertices back.
func (m *COACH) coreRemoval(s *graph.Scanner, members []int32) (pieces [][]int32) {
	sub := s.Induced(members)
	if m.isDense(sub.EdgeCount(), len(members)) {
		return [][]int32{members}
	}
	core := coreVertices(sub, members)
	rest := sets.Difference(members, core)
	for _, component := range graph.Groups(s.Induced(rest).Components()) {
		for _, piece := range m.coreRemoval(s, sets.Pick(rest, component)) {
			pieces = append(pieces, sets.Union(piece, core))
		}
	}
	return pieces
}

// withoutRedundancy sets each core in turn against the most similar one kept.
func (m *COACH) withoutRedundancy(ctx context.Context, proteins int, cores []interfaces.Complex) ([]interfaces.Complex, error) {
	var kept []interfaces.Complex
	index := sets.NewIndex(proteins)
	for _, core := range cores {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rival, highest := -1, 0.0
		for _, other := range index.Meetings(core.Members) {
			affinity := sets.Affinity(other.Shared, len(kept[other.ID].Members), len(core.Members))
			if affinity > highest || affinity == highest && other.ID < rival {
				rival, highest = other.ID, affinity
			}
		}
		if highest < m.Affinity {
			kept = append(kept, core)
			index.Add(core.Members)
		} else if core.Score > kept[rival].Score {
			kept[rival] = core
			index.Replace(rival, core.Members)
		}
	}
	return kept, nil
}

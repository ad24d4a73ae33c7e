// Package ewca finds complexes as cores of structurally alike proteins, with
// attachments chosen by high-order common neighbours.
//
// Wang, Liu and Wang, BMC Bioinformatics 20:471, 2019.
package ewca

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor ewca.
var Plugin = interfaces.Define[EWCA](interfaces.Description{
	Name:     "ewca",
	Predicts: interfaces.Complexes,
	Summary:  "Cores of structurally alike proteins, with attachments by edge weight",
	Details: "Edges are weighted by their high-order common neighbours (HOCN), and those in no triangle are dropped; " +
		"the file's own weights are not used. Each protein forms a core with the partners whose closed neighbourhoods " +
		"have a cosine above `similarity` with its own. An outsider with two or more edges into the core is peripheral " +
		"if it has more weight inside than outside, and joins if that weight is at least the mean of all peripherals'. " +
		"Any other joins at half the core's mean weighted degree. Only exact repeats are removed, so many complexes " +
		"are near-duplicates: read f_matched beside F. The score is the members' mean weighted degree within the complex.",
	Citation: "Wang, Liu and Wang, Identifying protein complexes based on an edge weight algorithm and " +
		"core-attachment structure, BMC Bioinformatics 20:471, 2019",
})

// EWCA is the edge weight and core-attachment algorithm.
type EWCA struct {
	interfaces.Env
	Similarity float64 `param:"similarity" default:"0.4" range:"[0,1)" help:"structural similarity above which a partner joins a protein's core"`
	MinSize    int     `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

// Predict returns at most one complex for each protein.
func (m *EWCA) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	weighted, err := graph.HOCN(ctx, m.Env, data.Network)
	if err != nil {
		return nil, err
	}
	alike, err := m.alikePartners(ctx, weighted)
	if err != nil {
		return nil, err
	}
	strengths := graph.Strengths(weighted)
	found, err := graph.Scan(ctx, m.Env, "attachments", weighted, weighted.Size(), func(s *graph.Scanner, i int) interfaces.Complex {
		seed := int32(i)
		if alike.Degree(seed) == 0 {
			return interfaces.Complex{}
		}
		members := withAttachments(s, sets.With(alike.Neighbors(seed), seed), strengths)
		return interfaces.Complex{Members: members, Score: s.MeanDegree(members)}
	})
	if err != nil {
		return nil, err
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

// alikePartners keeps the edges whose ends have similar closed neighbourhoods.
func (m *EWCA) alikePartners(ctx context.Context, g *interfaces.Sparse) (*interfaces.Sparse, error) {
	excess, err := graph.OverTriangles(ctx, m.Env, g, func(e interfaces.Edge, common []graph.Corner) float64 {
		cosine := float64(len(common)+2) / math.Sqrt(float64((g.Degree(e.A)+1)*(g.Degree(e.B)+1)))
		return cosine - m.Similarity
	})
	return graph.WithWeights(g, excess), err
}

func withAttachments(s *graph.Scanner, core []int32, strengths []float64) []int32 {
	isPeripheral := func(o graph.Outsider) bool { return !graph.AtLeast(strengths[o.Protein]-o.Weight, o.Weight) }
	outsiders := s.Outsiders(core, 2)
	var peripherals, peripheralWeight float64
	for _, o := range outsiders {
		if isPeripheral(o) {
			peripherals++
			peripheralWeight += o.Weight
		}
	}
	coreDegree := s.MeanDegree(core)
	return graph.Attach(core, outsiders, func(o graph.Outsider) bool {
		if isPeripheral(o) {
			return graph.AtLeast(o.Weight, peripheralWeight/peripherals)
		}
		return graph.AtLeast(o.Weight, coreDegree/2)
	})
}

// Package gane finds complexes as clique cores with attachments, on edges that
// an embedding of the network and GO has weighted.
//
// Xu et al., BMC Bioinformatics 19:535, 2018.
package gane

import (
	"container/heap"
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor gane.
var Plugin = interfaces.Define[GANE](interfaces.Description{
	Name:     "gane",
	Predicts: interfaces.Complexes,
	Summary:  "Disjoint clique cores with attachments, on edges weighted by a GO-attributed embedding",
	Details: "Each edge is weighted by the cosine of its proteins' vectors, or 0 if that is negative. The maximal " +
		"clique of greatest weighted density becomes a core; its proteins leave all other cliques, those left with " +
		"fewer than three are dropped, and so on until none remains. A protein is attached to a core if its mean " +
		"weight to the core's proteins reaches `attachment`. " + graph.CliqueLimitHelp +
		" The score is the core's weighted density.",
	Citation: "Xu, Li, Zheng, Liu, Zhang, Zhao and He, Protein complexes identification based on GO attributed " +
		"network embedding, BMC Bioinformatics 19:535, 2018",
})

// GANE is complex detection by GO attributed network embedding.
type GANE struct {
	interfaces.Env
	Embedder   interfaces.Embedder `param:"embedder" default:"aane" help:"gives the vectors whose cosines weight the edges"`
	Attachment float64             `param:"attachment" default:"0.3" range:"(0,1]" help:"least mean weight from an attachment to the core"`
	MinSize    int                 `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

const smallestCore = 3

// Predict weights the edges, picks the cores, and attaches proteins.
func (m *GANE) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	vectors, err := m.Embedder.Embed(ctx, data)
	if err != nil {
		return nil, err
	}
	var cosines []float64
	for e := range data.Network.Edges() {
		cosines = append(cosines, cosine(vectors.Row(int(e.A)), vectors.Row(int(e.B))))
	}
	g := graph.WithWeights(data.Network, graph.BothWays(data.Network, cosines))
	cliques, err := graph.Cliques(ctx, m.Env, data.Network, smallestCore)
	if err != nil {
		return nil, err
	}
	candidates, err := graph.ByDensity(ctx, m.Env, g, cliques)
	if err != nil {
		return nil, err
	}
	cores, err := disjointCores(ctx, g, candidates)
	if err != nil {
		return nil, err
	}
	found, err := graph.Scan(ctx, m.Env, "attachments", g, len(cores), func(s *graph.Scanner, i int) interfaces.Complex {
		core := cores[i].Members
		members := graph.Attach(core, s.Outsiders(core, 1), func(o graph.Outsider) bool {
			return o.Weight/float64(len(core)) >= m.Attachment
		})
		return interfaces.Complex{Members: members, Score: cores[i].Score}
	})
	if err != nil {
		return nil, err
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if ab == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}

// disjointCores takes the densest clique again and again, and each time rescores
// the cliques that lose proteins to it.
func disjointCores(ctx context.Context, g *interfaces.Sparse, cliques []interfaces.Complex) ([]interfaces.Complex, error) {
	index, s := sets.NewIndex(g.Size()), graph.NewScanner(g)
	for _, c := range cliques {
		index.Add(c.Members)
	}
	var cores []interfaces.Complex
	for open := newQueue(cliques); open.Len() > 0; {
		core := open.best()
		cores = append(cores, core)
		for _, other := range index.Meetings(core.Members) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if !open.has(other.ID) {
				continue
			}
			if rest := sets.Difference(cliques[other.ID].Members, core.Members); len(rest) >= smallestCore {
				cliques[other.ID] = interfaces.Complex{Members: rest, Score: s.Density(rest)}
				heap.Fix(open, open.place[other.ID])
			} else {
				heap.Remove(open, open.place[other.ID])
			}
		}
	}
	return cores, nil
}

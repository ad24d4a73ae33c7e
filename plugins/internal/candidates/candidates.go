// Package candidates lists the pairs that may share a complex, so that no method
// need look at all pairs.
package candidates

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// narrowTerm is the most proteins of a term that suggests partners: a large complex's.
const narrowTerm = 50

// Around returns the network's edges, and up to count missing partners of each protein
// by common neighbours. With terms, it adds as many by those, and as many by both.
func Around(ctx context.Context, env interfaces.Env, g *interfaces.Sparse, terms *evidence.SpecificTerms, count int) (*interfaces.Sparse, error) {
	if count == 0 {
		return g, nil
	}
	support, err := graph.OverTriangles(ctx, env, g, func(e interfaces.Edge, corners []graph.Corner) float64 {
		return e.Weight * graph.Cosine(float64(len(corners)+2), float64(g.Degree(e.A)+1), float64(g.Degree(e.B)+1))
	})
	if err != nil {
		return nil, err
	}
	supported := graph.Backbone(g, support).Sparse
	type sums struct {
		byNetwork, byTerms *paths.Reach
		best               shortlist.List
	}
	newSums := func() *sums { return &sums{byNetwork: paths.NewReach(g.Size()), byTerms: paths.NewReach(g.Size())} }
	missing, err := graph.Map(ctx, env, "finding missing partners", g.Size(), newSums, func(s *sums, i int) (edges []interfaces.Edge) {
		v := int32(i)
		s.byNetwork.Clear()
		s.byTerms.Clear()
		graph.Warm(supported, supported.Neighbors(v))
		for k, w := range supported.Neighbors(v) {
			s.byNetwork.AddRow(supported, w, supported.Weights(v)[k])
		}
		for _, id := range terms.Of[v] {
			if holders := terms.Holders[id]; len(holders) <= narrowTerm {
				s.byTerms.Add(holders, 1/math.Sqrt(float64(len(holders))))
			}
		}
		// A well-studied protein shares some term with anything.
		for _, u := range s.byTerms.Proteins {
			s.byTerms.Value[u] /= math.Sqrt(terms.Total[u])
		}
		for _, reach := range []*paths.Reach{s.byNetwork, s.byTerms} {
			reach.Value[v] = 0
			for _, u := range g.Neighbors(v) {
				reach.Value[u] = 0
			}
		}
		for _, by := range [][2]*paths.Reach{{s.byNetwork, s.byNetwork}, {s.byTerms, s.byTerms}, {s.byTerms, s.byNetwork}} {
			s.best.Reset(count)
			for _, u := range by[0].Proteins {
				if by[1].Value[u] > 0 {
					s.best.Offer(u, float32(by[0].Value[u]))
				}
			}
			edges = append(edges, Edges(v, &s.best)...)
		}
		return edges
	})
	return interfaces.NewSparse(g.Size(), slices.AppendSeq(slices.Concat(missing...), g.Edges())), err
}

// Edges returns the edges from a protein to the items of a list, with their values.
func Edges(v int32, best *shortlist.List) []interfaces.Edge {
	edges := make([]interfaces.Edge, len(best.Items()))
	for i, item := range best.Items() {
		edges[i] = interfaces.Edge{Pair: interfaces.Pair{A: v, B: item.ID()}, Weight: float64(item.Value())}
	}
	return edges
}

package cocomplex

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// narrowTerm is the most proteins of a term that suggests missing partners.
const narrowTerm = 50

// An interactome is what every stage reads.
type interactome struct {
	*annotations
	network   *interfaces.Sparse // with confidences up to 1 as weights
	strengths []float64
	squares   []float64 // each protein's summed squared confidences
	connected int       // proteins with an edge
}

func newInteractome(data *interfaces.Dataset) *interactome {
	network := data.Network
	return &interactome{newAnnotations(data), network, graph.Strengths(network), squaredWeights(network), len(graph.Partnered(network))}
}

// pool returns the pairs that may share a complex: the edges, and each protein's
// likeliest missing partners by common neighbours, by GO, and by both.
func (p *Predictor) pool(ctx context.Context, in *interactome) (*interfaces.Sparse, error) {
	g := in.network
	support, err := graph.OverTriangles(ctx, p.Env, g, func(e interfaces.Edge, corners []graph.Corner) float64 {
		return e.Weight * cosine(float64(len(corners)+2), float64(g.Degree(e.A)+1), float64(g.Degree(e.B)+1))
	})
	if err != nil {
		return nil, err
	}
	supported := strongest(g, support)
	type tallies struct{ byNetwork, byTerms *tally }
	newTallies := func() tallies { return tallies{newTally(g.Size()), newTally(g.Size())} }
	gaps, err := graph.Map(ctx, p.Env, "filling gaps", g.Size(), newTallies, func(t tallies, i int) []int32 {
		v := int32(i)
		defer t.byNetwork.clear()
		defer t.byTerms.clear()
		graph.Warm(supported, supported.Neighbors(v))
		for k, w := range supported.Neighbors(v) {
			t.byNetwork.addRow(supported, w, supported.Weights(v)[k])
		}
		for _, id := range in.of[v] {
			if holders := in.terms[id].holders; len(holders) <= narrowTerm {
				for _, u := range holders {
					t.byTerms.add(u, 1/math.Sqrt(float64(len(holders))*in.information(u)))
				}
			}
		}
		missing := func(u int32) bool { return u != v && !g.Has(v, u) }
		return slices.Concat(
			t.byNetwork.best(p.Gaps, missing),
			t.byTerms.best(p.Gaps, missing),
			t.byTerms.best(p.Gaps, func(u int32) bool { return t.byNetwork.sum[u] > 0 && missing(u) }),
		)
	})
	if err != nil {
		return nil, err
	}
	pairs := slices.Collect(g.Edges())
	for v, partners := range gaps {
		for _, u := range partners {
			pairs = append(pairs, interfaces.Edge{Pair: interfaces.Pair{A: int32(v), B: u}, Weight: 1})
		}
	}
	return interfaces.NewSparse(g.Size(), pairs), nil
}

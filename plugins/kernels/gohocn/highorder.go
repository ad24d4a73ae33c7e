package gohocn

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// highOrder extends [graph.HOCN] from the edges to all pairs.
type highOrder struct {
	g       *interfaces.Sparse
	jaccard []float64 // goes with g.Value
}

func newHighOrder(ctx context.Context, env interfaces.Env, g *interfaces.Sparse) (highOrder, error) {
	jaccard, err := graph.OverTriangles(ctx, env, g, func(e interfaces.Edge, corners []graph.Corner) float64 {
		return sets.Jaccard(len(corners), g.Degree(e.A), g.Degree(e.B))
	})
	return highOrder{g, jaccard}, err
}

// ways sums up the paths of two steps between two proteins.
type ways struct {
	count    int
	products float64 // of the Jaccard similarities of their two edges
}

func (w *ways) add(first, second float64) { w.count, w.products = w.count+1, w.products+first*second }

func (h highOrder) of(v, u int32, w ways) float64 {
	if w.count == 0 {
		return 0
	}
	return (sets.Jaccard(w.count, h.g.Degree(v), h.g.Degree(u)) + w.products) / float64(w.count+1)
}

func (h highOrder) at(v, u int32) float64 {
	var w ways
	sets.Match(h.g.Neighbors(v), h.g.Neighbors(u), func(i, j int) { w.add(h.jaccard[h.g.Start[v]+i], h.jaccard[h.g.Start[u]+j]) })
	return h.of(v, u, w)
}

// matrix returns the scores that finish makes of each pair's HOCN. They must be 0
// where that is, so that a row costs only the proteins two steps away.
func (h highOrder) matrix(finish func(v, u int32, hocn float64) float64) interfaces.Matrix {
	return paths.Matrix(h.g, func() paths.Scorer {
		return &scorer{h, finish, make([]ways, h.g.Size()), make([]int32, h.g.Size())}
	})
}

type scorer struct {
	highOrder
	finish     func(v, u int32, hocn float64) float64
	reached    []ways  // zero between calls
	placeAfter []int32 // for a partner of the source, 1 + its place among them; zero between calls
}

func (s *scorer) Row(v, first int32, row []float64) {
	g, reached := s.g, s.reached
	for i, w := range g.Neighbors(v) {
		for at := g.Start[w+1] - 1; at >= g.Start[w] && g.Index[at] >= first; at-- {
			reached[g.Index[at]].add(s.jaccard[g.Start[v]+i], s.jaccard[at])
		}
	}
	for u := first; int(u) < len(row); u++ {
		if row[u] = 0; reached[u].count > 0 {
			row[u], reached[u] = s.finish(v, u, s.of(v, u, reached[u])), ways{}
		}
	}
}

func (s *scorer) Some(v int32, targets []int32, dst []float64) {
	g := s.g
	for i, w := range g.Neighbors(v) {
		s.placeAfter[w] = int32(i) + 1
	}
	for t, u := range targets {
		var found ways
		for j, w := range g.Neighbors(u) {
			if after := s.placeAfter[w]; after > 0 {
				found.add(s.jaccard[g.Start[v]+int(after)-1], s.jaccard[g.Start[u]+j])
			}
		}
		dst[t] = s.finish(v, u, s.of(v, u, found))
	}
	for _, w := range g.Neighbors(v) {
		s.placeAfter[w] = 0
	}
}

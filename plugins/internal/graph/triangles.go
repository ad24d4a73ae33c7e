package graph

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// A Corner is a common neighbour w of an edge's ends a and b. It gives the
// places of the edges a-w and b-w in the network's Index and Value.
type Corner struct{ AW, BW int }

// OverTriangles computes a value for each edge from its common neighbours, and
// returns them as weights that go with g.Value. The function is called once an
// edge, from several goroutines, with the ends in either order.
//
// An edge costs the smaller of its ends' degrees, so hubs are cheap.
func OverTriangles(
	ctx context.Context, env interfaces.Env, g *interfaces.Sparse,
	value func(e interfaces.Edge, corners []Corner) float64,
) ([]float64, error) {
	type buffers struct {
		placeAfter []int // for a neighbour w of a: 1 + the place of a-w
		corners    []Corner
	}
	values := make([]float64, len(g.Value))
	newBuffers := func() *buffers { return &buffers{placeAfter: make([]int, g.Size())} }
	_, err := Map(ctx, env, "common neighbours", g.Size(), newBuffers, func(buf *buffers, i int) struct{} {
		a := int32(i)
		Warm(g, g.Neighbors(a))
		for k, w := range g.Neighbors(a) {
			buf.placeAfter[w] = g.Start[a] + k + 1
		}
		for k, b := range g.Neighbors(a) {
			if !outranks(g, a, b) {
				continue
			}
			ab, ba, corners := g.Start[a]+k, 0, buf.corners[:0]
			for l, w := range g.Neighbors(b) {
				if after := buf.placeAfter[w]; after > 0 {
					corners = append(corners, Corner{after - 1, g.Start[b] + l})
				} else if w == a {
					ba = g.Start[b] + l
				}
			}
			values[ab] = value(interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: g.Value[ab]}, corners)
			values[ba], buf.corners = values[ab], corners
		}
		for _, w := range g.Neighbors(a) {
			buf.placeAfter[w] = 0
		}
		return struct{}{}
	})
	return values, err
}

// CommonNeighbors returns the number of triangles on each edge, as weights that
// go with g.Value.
func CommonNeighbors(ctx context.Context, env interfaces.Env, g *interfaces.Sparse) ([]float64, error) {
	return OverTriangles(ctx, env, g, func(_ interfaces.Edge, corners []Corner) float64 { return float64(len(corners)) })
}

// HOCN returns the edges that lie in a triangle, weighted by their high-order
// common neighbours:
//
//	HOCN(v, u) = (J(v, u) + Σ J(v, w)·J(w, u)) / (|CN| + 1)
//
// The sum is over the common neighbours CN, and J is the Jaccard similarity of
// two neighbour sets. The network's own weights play no part.
//
// Wang, Liu and Wang, BMC Bioinformatics 20:471, 2019.
func HOCN(ctx context.Context, env interfaces.Env, g *interfaces.Sparse) (*interfaces.Sparse, error) {
	jaccardOf := func(e interfaces.Edge, corners []Corner) float64 {
		return float64(len(corners)) / float64(g.Degree(e.A)+g.Degree(e.B)-len(corners))
	}
	jaccard, err := OverTriangles(ctx, env, g, jaccardOf)
	if err != nil {
		return nil, err
	}
	// The edges that are dropped here are in no triangle, so the corners stay the same.
	similar := WithWeights(g, jaccard)
	hocn, err := OverTriangles(ctx, env, similar, func(e interfaces.Edge, corners []Corner) float64 {
		sum := e.Weight
		for _, c := range corners {
			sum += similar.Value[c.AW] * similar.Value[c.BW]
		}
		return sum / float64(len(corners)+1)
	})
	if err != nil {
		return nil, err
	}
	similar.Value = hocn
	return similar, nil
}

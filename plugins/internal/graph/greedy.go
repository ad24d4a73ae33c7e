package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// greedyCliques extends each edge to a maximal clique, which may repeat. The
// end of lower degree chooses: it takes its partners in falling order of the
// edge's weight times one more than its triangles, each that is linked to all
// taken so far.
func greedyCliques(ctx context.Context, env interfaces.Env, g *interfaces.Sparse, minSize int) ([][]int32, error) {
	preference, err := OverTriangles(ctx, env, g, func(e interfaces.Edge, corners []Corner) float64 {
		if len(corners)+2 < minSize {
			return 0
		}
		return e.Weight * float64(len(corners)+1)
	})
	if err != nil {
		return nil, err
	}
	g = WithWeights(g, preference)
	widest := 0
	for e := range g.Edges() {
		widest = max(widest, min(g.Degree(e.A), g.Degree(e.B)))
	}
	if err := env.CheckMemory(float64(env.Workers()*widest*widest/8), "finding greedy cliques", tooDense); err != nil {
		return nil, err
	}
	newChooser := func() *chooser { return &chooser{g: g, minSize: minSize, scanner: NewScanner(g)} }
	byRoot, err := Map(ctx, env, "greedy cliques", g.Size(), newChooser, (*chooser).from)
	return slices.Concat(byRoot...), err
}

type chooser struct {
	g       *interfaces.Sparse
	minSize int
	scanner *Scanner
	rows    bitRows
}

func (c *chooser) from(i int) (cliques [][]int32) {
	root := int32(i)
	partners, weights := c.g.Neighbors(root), c.g.Weights(root)
	if !slices.ContainsFunc(partners, func(v int32) bool { return outranks(c.g, v, root) }) {
		return nil
	}
	preferred, rank := make([]int, len(partners)), make([]int, len(partners))
	for k := range preferred {
		preferred[k] = k
	}
	slices.SortStableFunc(preferred, func(k, l int) int { return cmp.Compare(weights[l], weights[k]) })
	for r, k := range preferred {
		rank[k] = r
	}
	c.rows.reset(len(partners)+1, len(partners))
	for e := range c.scanner.Induced(partners).Edges() {
		c.rows.row(rank[e.A]).add(rank[e.B])
		c.rows.row(rank[e.B]).add(rank[e.A])
	}
	candidates := c.rows.row(len(partners))
	var clique []int32
	for k, other := range partners {
		if !outranks(c.g, other, root) {
			continue
		}
		clique = append(clique[:0], root, other)
		copy(candidates, c.rows.row(rank[k]))
		for next := candidates.first(); next >= 0; next = candidates.first() {
			clique = append(clique, partners[preferred[next]])
			candidates.setIntersection(candidates, c.rows.row(next))
		}
		slices.Sort(clique)
		repeated := len(cliques) > 0 && slices.Equal(clique, cliques[len(cliques)-1])
		if len(clique) >= c.minSize && !repeated {
			cliques = append(cliques, slices.Clone(clique))
		}
	}
	return cliques
}

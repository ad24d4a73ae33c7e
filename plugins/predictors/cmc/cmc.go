// Package cmc finds complexes by ranking and merging maximal cliques.
//
// Liu, Wong and Chua, Bioinformatics 25:1891, 2009.
package cmc

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"gonum.org/v1/gonum/stat"
)

// Plugin is the predictor cmc.
var Plugin = interfaces.Define[CMC](interfaces.Description{
	Name:     "cmc",
	Predicts: interfaces.Complexes,
	Summary:  "Maximal cliques, ranked by weighted density and merged",
	Details: "Edges start at 1 and are reweighted `iterations` times by AdjustCD: the weight of the edges from both " +
		"ends to their common neighbours, over the sum of the ends' weighted degrees, each raised to the mean if it " +
		"is lower. With no iterations the file's own weights are used. Maximal cliques are then taken in falling " +
		"order of weighted density. One that has at least `overlap` of its proteins in an earlier complex is merged " +
		"into it if their inter-connectivity reaches `merge`, and is dropped otherwise. " + graph.CliqueLimitHelp +
		" The score is the weighted density.",
	Citation: "Liu, Wong and Chua, Complex discovery from weighted PPI networks, Bioinformatics 25:1891, 2009",
})

// CMC is clustering based on maximal cliques.
type CMC struct {
	interfaces.Env
	Iterations int     `param:"iterations" default:"2" range:"[0,100]" help:"rounds of AdjustCD; 0 uses the file's weights"`
	Overlap    float64 `param:"overlap" default:"0.5" range:"(0,1]" help:"share of a clique that must lie in a better one for it to be merged or dropped"`
	Merge      float64 `param:"merge" default:"0.25" range:"[0,inf)" help:"inter-connectivity from which an overlapping clique is merged"`
	MinSize    int     `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a clique"`
}

// Predict weights the edges, ranks the cliques, and merges or drops those that overlap.
func (m *CMC) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	g, err := m.adjustCD(ctx, data.Network)
	if err != nil {
		return nil, err
	}
	cliques, err := graph.Cliques(ctx, m.Env, g, m.MinSize)
	if err != nil {
		return nil, err
	}
	ranked, err := graph.ByDensity(ctx, m.Env, g, cliques)
	if err != nil {
		return nil, err
	}
	redundancy := sets.Redundancy{
		Proteins: g.Size(),
		Overlap:  func(shared, _, worse int) float64 { return float64(shared) / float64(worse) },
		Above:    math.Nextafter(m.Overlap, 0),
	}
	s := graph.NewScanner(g)
	found, err := redundancy.Merge(ctx, ranked, func(better, worse interfaces.Complex) (interfaces.Complex, error) {
		if interConnectivity(s, better.Members, worse.Members) >= m.Merge {
			better.Members = sets.Union(better.Members, worse.Members)
		}
		return better, nil
	})
	if err != nil {
		return nil, err
	}
	for i, c := range found {
		found[i].Score = s.Density(c.Members)
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

// adjustCD iterates w(u, v) = Σ (w(x, u) + w(x, v)) / (s(u) + s(v)) over the
// common neighbours x, where s is the weighted degree or, if more, its mean.
func (m *CMC) adjustCD(ctx context.Context, g *interfaces.Sparse) (*interfaces.Sparse, error) {
	if m.Iterations > 0 {
		g = graph.Unweighted(g)
	}
	for range m.Iterations {
		strengths := graph.Strengths(g)
		mean := stat.Mean(strengths, nil)
		weights, err := graph.OverTriangles(ctx, m.Env, g, func(e interfaces.Edge, common []graph.Corner) float64 {
			sum := 0.0
			for _, x := range common {
				sum += g.Value[x.AW] + g.Value[x.BW]
			}
			return sum / (max(strengths[e.A], mean) + max(strengths[e.B], mean))
		})
		if err != nil {
			return nil, err
		}
		g = graph.WithWeights(g, weights)
	}
	return g, nil
}

// interConnectivity is the geometric mean of how strongly what is only in one
// set is linked to the other. It is 0 if one holds the other.
func interConnectivity(s *graph.Scanner, a, b []int32) float64 {
	onlyB := sets.Difference(b, a)
	if len(onlyB) == 0 || len(b)-len(onlyB) == len(a) {
		return 0
	}
	return math.Sqrt(s.MeanWeight(onlyB, a) * s.MeanWeight(sets.Difference(a, b), b))
}

// Package gohocn weights pairs of proteins by their shared partners and their
// shared Gene Ontology terms, as the first step of SVCC does.
package gohocn

import (
	"cmp"
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the kernel go-hocn.
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "go-hocn",
	Summary: "High-order common neighbours, combined with shared GO terms",
	Details: "HOCN(v, u) = (J(v, u) + Σ J(v, w)·J(w, u)) / (|CN| + 1), over the common neighbours CN, where J is the " +
		"Jaccard similarity of two neighbour sets. sim(v, u) = −|C|·ln(min|S| / Smax), where C holds the direct terms " +
		"that both proteins have, S the proteins of one of those terms, and Smax the largest such set of any term. " +
		"The score is √(sim·HOCN). Both sim and this combination are inferred from the paper's prose. Without GO the " +
		"score is HOCN times the edge's own weight, or times the mean weight for a pair that is no edge.",
	Citation: "Wang, Zhang, Zhou and Liu, BMC Bioinformatics, 2022; HOCN from Wang, Liu and Wang, BMC Bioinformatics 20:471, 2019",
	Optional: []interfaces.Input{interfaces.GO},
})

// Kernel is the GO and HOCN weighting.
type Kernel struct {
	interfaces.Env
	Combine string `param:"combine" default:"geometric" choices:"geometric,sum" help:"√(sim·HOCN), or sim + HOCN wherever sim is positive"`
}

// Similarity scores any pair, whether or not it is an edge.
func (k *Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	g := data.Network
	hocn, err := newHighOrder(ctx, k.Env, g)
	if err != nil {
		return nil, err
	}
	if !data.Has(interfaces.GO) {
		mean := graph.TotalWeight(g) / float64(max(g.EdgeCount(), 1))
		return hocn.matrix(func(v, u int32, h float64) float64 { return h * cmp.Or(g.At(v, u), mean) }), nil
	}
	sim := termSimilarity(data.Terms[interfaces.GO])
	if k.Combine == "geometric" {
		return hocn.matrix(func(v, u int32, h float64) float64 { return math.Sqrt(sim(v, u) * h) }), nil
	}
	return interfaces.PairScores(g.Size(), func(v, u int32) float64 {
		if s := sim(v, u); s > 0 {
			return s + hocn.at(v, u)
		}
		return 0
	}), nil
}

func termSimilarity(terms *interfaces.TermSets) func(v, u int32) float64 {
	size, largest := make([]int, len(terms.Terms)), 1
	for _, own := range terms.Direct {
		for _, t := range own {
			size[t]++
			largest = max(largest, size[t])
		}
	}
	return func(v, u int32) float64 {
		shared, smallest := 0, largest
		sets.Match(terms.Direct[v], terms.Direct[u], func(i, _ int) {
			shared++
			smallest = min(smallest, size[terms.Direct[v][i]])
		})
		return float64(shared) * math.Log(float64(largest)/float64(smallest))
	}
}

package graph

import (
	"math"
	"slices"
	"sort"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// leastConfidence is that of the weakest interaction. Authors cut their lists
	// where about this share is thought true: Krogan's core set ends at 0.27.
	leastConfidence = 0.25
	// Complexes are small, so a list much longer than this many interactions a protein,
	// such as STRING's, goes on with other things. Confidence fades from there on.
	confidentPerProtein = 3
)

// Confidences returns the network with weights up to 1 that depend only on the
// order of its own, so that counts, probabilities and their logarithms all give
// the same. They fall evenly with the rank, and in a dense network also with its
// fourth power. A tie shares the middle of its ranks; without weights, all get 1.
func Confidences(g *interfaces.Sparse) *interfaces.Sparse {
	return confidences(g, func(int32, int32, float64) bool { return true })
}

// MutualConfidences is [Confidences], except that an interaction does not fade if it is among the
// best few of both its proteins. Else the many pairs of a few large complexes would drown the small ones.
func MutualConfidences(g *interfaces.Sparse) *interfaces.Sparse {
	beyondBest := slices.Repeat([]float64{math.Inf(-1)}, g.Size()) // each protein's next weight after those few
	for v := range int32(g.Size()) {
		if rest := g.Degree(v) - confidentPerProtein; rest > 0 {
			beyondBest[v] = slices.Sorted(slices.Values(g.Weights(v)))[rest-1]
		}
	}
	return confidences(g, func(a, b int32, weight float64) bool { return weight <= max(beyondBest[a], beyondBest[b]) })
}

func confidences(g *interfaces.Sparse, fades func(a, b int32, weight float64) bool) *interfaces.Sparse {
	if !g.Weighted() {
		return Unweighted(g)
	}
	sorted := slices.Sorted(slices.Values(g.Value))
	topStart, topEnd := tie(sorted, sorted[len(sorted)-1])
	confident := float64(2 * confidentPerProtein * len(Partnered(g))) // each interaction is stored twice
	weights := make([]float64, 0, len(sorted))
	for v := range int32(g.Size()) {
		for k, weight := range g.Weights(v) {
			start, end := tie(sorted, weight)
			even, fade := leastConfidence+(1-leastConfidence)*float64(start+end)/float64(topStart+topEnd), 1.0
			if fades(v, g.Neighbors(v)[k], weight) {
				first, last := float64(len(sorted)-end+1), float64(len(sorted)-start)
				fade = min(1, confident*confident/(first*last))
			}
			weights = append(weights, even*fade*fade)
		}
	}
	return &interfaces.Sparse{Start: g.Start, Index: g.Index, Value: weights}
}

// Quantiles returns, for each value, the share of the values below it. Those that
// tie with it, itself included, count half.
func Quantiles(values []float64) []float64 {
	sorted, quantiles := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		start, end := tie(sorted, value)
		quantiles[i] = float64(start+end) / float64(2*len(sorted))
	}
	return quantiles
}

// tie returns where the copies of a value start and end in a sorted list that holds it.
func tie(sorted []float64, value float64) (start, end int) {
	start, _ = slices.BinarySearch(sorted, value)
	if end = start + 1; end < len(sorted) && sorted[end] == value {
		end = sort.Search(len(sorted), func(k int) bool { return sorted[k] > value })
	}
	return start, end
}

package graph

import (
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
	if !g.Weighted() {
		return Unweighted(g)
	}
	sorted := slices.Sorted(slices.Values(g.Value))
	topStart, topEnd := tie(sorted, sorted[len(sorted)-1])
	confident := float64(2 * confidentPerProtein * len(Partnered(g))) // each interaction is stored twice
	weights := make([]float64, len(sorted))
	for at, weight := range g.Value {
		start, end := tie(sorted, weight)
		first, last := float64(len(sorted)-end+1), float64(len(sorted)-start)
		even := leastConfidence + (1-leastConfidence)*float64(start+end)/float64(topStart+topEnd)
		fade := min(1, confident*confident/(first*last))
		weights[at] = even * fade * fade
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

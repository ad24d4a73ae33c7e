// Package weights checks the order of a network's weights against its shape. The
// two proteins of a true interaction share more partners than those of a false one,
// so confidences rise with shared partners, and p-values or distances fall.
package weights

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
)

// A Verdict is what the network says of its weights.
type Verdict int

// The verdicts.
const (
	Unchecked Verdict = iota // too few interactions share partners to tell
	Rising
	Unrelated
	Falling
)

const (
	// sampled interactions put the correlation's standard error at 0.007.
	sampled = 20_000
	// With fewer interactions, or fewer that share a partner, good weights could pass for noise.
	leastEdges, leastSharing = 300, 50
	// Noise exceeds 3 standard errors in one file of a thousand. A refusal takes 5,
	// and a correlation that is large enough to matter.
	relatedErrors, plainErrors = 3, 5
	plainCorrelation           = 0.1
)

// Check returns its verdict, and Spearman's correlation between the interactions'
// weights and the Jaccard similarity of their proteins' partners.
func Check(network *interfaces.Sparse) (Verdict, float64) {
	var weights, similarities []float64
	stride, seen, sharing := network.EdgeCount()/sampled+1, 0, 0
	for edge := range network.Edges() {
		if seen++; seen%stride != 0 {
			continue
		}
		similarity := jaccard(network, edge.Pair)
		if weights, similarities = append(weights, edge.Weight), append(similarities, similarity); similarity > 0 {
			sharing++
		}
	}
	correlation := stat.Correlation(Ranks(weights), Ranks(similarities), nil)
	switch errors := correlation * math.Sqrt(float64(len(weights)-1)); {
	case errors < -plainErrors && correlation < -plainCorrelation:
		return Falling, correlation
	case errors > relatedErrors:
		return Rising, correlation
	case len(weights) < leastEdges || sharing < leastSharing || math.IsNaN(correlation):
		return Unchecked, correlation
	}
	return Unrelated, correlation
}

func jaccard(network *interfaces.Sparse, pair interfaces.Pair) float64 {
	pair = network.HubFirst(pair)
	shared := 0
	for _, partner := range network.Neighbors(pair.B) {
		if network.Has(pair.A, partner) {
			shared++
		}
	}
	return float64(shared) / float64(network.Degree(pair.A)+network.Degree(pair.B)-shared)
}

// Ranks returns the share of the values that lie below each one, with ties counted half.
func Ranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		ranks[i] = float64(below+upTo) / float64(2*len(sorted))
	}
	return ranks
}

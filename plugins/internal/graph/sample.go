package graph

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
)

// OtherPairs returns count random pairs of eligible proteins that are not in the
// network, and how many such pairs each stands for. If there are no more than
// count, it returns them all.
func OtherPairs(network *interfaces.Sparse, eligible func(protein int32) bool, count int, rng *rand.Rand) (pairs []interfaces.Pair, weight float64) {
	var proteins []int32
	for protein := range int32(network.Size()) {
		if eligible(protein) {
			proteins = append(proteins, protein)
		}
	}
	n := len(proteins)
	others := n * (n - 1) / 2
	for edge := range network.Edges() {
		if eligible(edge.A) && eligible(edge.B) {
			others--
		}
	}
	if others <= count {
		for i, a := range proteins {
			for _, b := range proteins[i+1:] {
				if !network.Has(a, b) {
					pairs = append(pairs, interfaces.Pair{A: a, B: b})
				}
			}
		}
		return pairs, 1
	}
	for len(pairs) < count {
		if a, b := proteins[rng.IntN(n)], proteins[rng.IntN(n)]; a != b && !network.Has(a, b) {
			pairs = append(pairs, interfaces.Pair{A: a, B: b})
		}
	}
	return pairs, float64(others) / float64(count)
}

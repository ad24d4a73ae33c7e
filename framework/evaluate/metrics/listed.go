package metrics

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Pairs returns the listed pairs: the edges of Test in their order, and then Negatives.
func (h HeldOut) Pairs() []interfaces.Pair {
	pairs := make([]interfaces.Pair, 0, h.Test.EdgeCount()+len(h.Negatives))
	for e := range h.Test.Edges() {
		pairs = append(pairs, e.Pair)
	}
	for _, negative := range h.Negatives {
		pairs = append(pairs, negative.Pair)
	}
	return pairs
}

// Listed is [Links] on the listed pairs alone, given a score for each of [HeldOut.Pairs].
func Listed(held HeldOut, scores []float64) []LinkScores {
	positives := slices.Collect(held.Test.Edges())
	for i := range positives {
		positives[i].Weight = scores[i]
	}
	steps, negativeScores := newLadder(scores[:len(positives)]), scores[len(positives):]
	var negatives [3]ranking
	for unseen := range negatives {
		negatives[unseen] = make(ranking, steps.levels())
	}
	for i, negative := range held.Negatives {
		at := &negatives[held.UnseenIn(negative.Pair)][steps.level(negativeScores[i])]
		at.negatives++
		at.weight += int64(held.Degree[negative.A] * held.Degree[negative.B])
	}
	results := held.judge(steps, positives, negatives, nil)
	if held.OwnNegatives() {
		own := map[interfaces.Pair][]float64{}
		for i, negative := range held.Negatives {
			own[negative.Of] = append(own[negative.Of], negativeScores[i])
		}
		for _, result := range results {
			for i := range result.Edges {
				result.Edges[i].rankAgainst(own[result.Edges[i].Pair])
			}
		}
	}
	return results
}

func (e *EdgeScores) rankAgainst(negatives []float64) {
	e.Above, e.Tied = 0, 0
	for _, score := range negatives {
		if score > e.Score {
			e.Above++
		} else if score == e.Score {
			e.Tied++
		}
	}
}

// NegativeRank is the edge's place among its negatives, halfway through a tie.
// MRR is the mean of its inverse, as in the Open Graph Benchmark (Hu et al. 2020).
func (e EdgeScores) NegativeRank() float64 { return 1 + float64(e.Above) + float64(e.Tied)/2 }

// Hit reports whether the edge counts for Hits@k, as that benchmark defines it.
// Among negatives of its own, its rank is at most k. Among shared ones, it beats the k-th best.
func (e EdgeScores) Hit(k int, ownNegatives bool) bool {
	if ownNegatives {
		return e.NegativeRank() <= float64(k)
	}
	return e.Above+e.Tied < int64(k)
}

package enrich

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// A hypergeometric is the distribution of the number of marked items among those
// drawn from a population without replacement.
type hypergeometric struct{ population, marked, drawn int }

// logUpperTail returns ln P(X ≥ k), which stays exact where P itself underflows.
func (h hypergeometric) logUpperTail(k int) float64 {
	if k <= max(0, h.marked+h.drawn-h.population) {
		return 0
	}
	if k*h.population > h.marked*h.drawn {
		return h.logFallingTail(k)
	}
	// At or below the mean it is the other tail that falls: many unmarked items.
	unmarked := hypergeometric{h.population, h.population - h.marked, h.drawn}
	return math.Log1p(-math.Exp(unmarked.logFallingTail(h.drawn - k + 1)))
}

// logFallingTail is logUpperTail above the mean, where the terms only shrink, so
// they are summed as multiples of the first.
func (h hypergeometric) logFallingTail(k int) float64 {
	const lost = 1e-18 // a share of the sum that float64 cannot add
	unmarked := h.population - h.marked
	sum, term := 1.0, 1.0
	for i := k; i < min(h.marked, h.drawn) && term > lost*sum; i++ {
		term *= float64((h.marked-i)*(h.drawn-i)) / float64((i+1)*(unmarked-h.drawn+i+1))
		sum += term
	}
	return logChoose(h.marked, k) + logChoose(unmarked, h.drawn-k) - logChoose(h.population, h.drawn) + math.Log(sum)
}

func logChoose(n, k int) float64 {
	return combin.LogGeneralizedBinomial(float64(n), float64(k))
}

// benjaminiHochberg returns the corrected values of p-values in rising order.
func benjaminiHochberg(p []float64) []float64 {
	corrected, least := make([]float64, len(p)), 1.0
	for rank := len(p); rank > 0; rank-- {
		least = min(least, p[rank-1]*float64(len(p))/float64(rank))
		corrected[rank-1] = least
	}
	return corrected
}

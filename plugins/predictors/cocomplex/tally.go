package cocomplex

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A tally sums positive amounts by number, and is cleared at the cost of its entries.
type tally struct {
	sum  []float64
	used []int32
}

func newTally(n int) *tally { return &tally{sum: make([]float64, n)} }

func (t *tally) add(i int32, amount float64) {
	if t.sum[i] == 0 {
		t.used = append(t.used, i)
	}
	t.sum[i] += amount
}

// addRow adds a protein's edges, scaled.
func (t *tally) addRow(g *interfaces.Sparse, v int32, scale float64) {
	weights, sum, used := g.Weights(v), t.sum, len(t.used)
	t.used = slices.Grow(t.used, len(weights))[:used+len(weights)]
	for k, u := range g.Neighbors(v) {
		// Written without a branch, which would be taken at random.
		t.used[used] = u
		used += int((math.Float64bits(sum[u])<<1>>1 - 1) >> 63)
		sum[u] += scale * weights[k]
	}
	t.used = t.used[:used]
}

// exclude keeps a number from being the top one, whatever is added to it.
func (t *tally) exclude(i int32) { t.add(i, math.Inf(-1)) }

// top returns the number with the largest sum, and that sum; 0 if none is positive.
func (t *tally) top() (top int32, most float64) {
	for _, i := range t.used {
		if s := t.sum[i]; s > most {
			top, most = i, s
		}
	}
	return top, most
}

func (t *tally) clear() {
	for _, i := range t.used {
		t.sum[i] = 0
	}
	t.used = t.used[:0]
}

// best returns up to k of the numbers that are allowed, the largest sum first.
func (t *tally) best(k int, allowed func(int32) bool) []int32 {
	if k == 0 {
		return nil
	}
	best := make([]int32, 0, k+1)
	for _, i := range t.used {
		if len(best) == k && t.sum[i] <= t.sum[best[k-1]] || !allowed(i) {
			continue
		}
		at := len(best)
		for at > 0 && t.sum[best[at-1]] < t.sum[i] {
			at--
		}
		best = slices.Insert(best, at, i)
		best = best[:min(len(best), k)]
	}
	return best
}

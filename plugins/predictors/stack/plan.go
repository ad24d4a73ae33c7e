package stack

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const (
	// What a pair costs in a hub's row and on its own, where one in a scan of all pairs costs 1.
	hubPairCost, lonePairCost = 2, 10
	// mostHubScores bounds the memory that the hubs' rows take, to 270 MB.
	mostHubScores = 1 << 25
	fewestHubs    = 16
)

// A witness is one of the wanted pairs, found by scoring a sample of the rows in full.
type witness struct {
	interfaces.Pair
	// needs is how many candidates it takes, in falling order of reach, to come to it.
	// It is infinite if nothing reaches the pair.
	needs float64
}

// A plan says which pairs to score: all those of the hubs, and so many candidates by reach.
type plan struct {
	hubs       []int32
	candidates float64
}

// cheapestPlan returns the plan that finds all witnesses but the missable ones at the least cost, or
// false if it would not save half the time. Since other pairs lie somewhat further out than any
// witness, it takes twice the hubs that are needed, and widen gives the candidates for those needed.
func cheapestPlan(network *interfaces.Sparse, witnesses []witness, missable int, widen func(needed float64) float64) (best plan, found bool) {
	n, byDegree := network.Size(), graph.StrongestFirst(graph.Unweighted(network))
	slices.SortFunc(witnesses, func(a, b witness) int { return cmp.Compare(b.needs, a.needs) })
	leastCost, isHub := pairCount(n)/2, make([]bool, n)
	for hubs := 0; hubs <= min(n, mostHubScores/n); hubs = max(fewestHubs, hubs+hubs/2) {
		for _, hub := range byDegree[:hubs/2] {
			isHub[hub] = true
		}
		witnesses = slices.DeleteFunc(witnesses, func(w witness) bool { return isHub[w.A] || isHub[w.B] })
		var needed float64
		if len(witnesses) > missable {
			needed = witnesses[missable].needs
		}
		p := plan{byDegree[:hubs], math.Ceil(widen(needed))}
		if cost := hubPairCost*float64(hubs*n) + lonePairCost*p.candidates; cost < leastCost {
			best, found, leastCost = p, true, cost
		}
	}
	return best, found
}

func pairCount(proteins int) float64 { return float64(proteins) * float64(proteins-1) / 2 }

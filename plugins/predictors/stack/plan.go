package stack

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const (
	// manyProteins is where scoring all pairs starts to take over ten seconds.
	manyProteins = 1 << 14
	// What a pair costs in a hub's row and on its own, and what an arc of a reach does, where a pair in a scan of all costs 1.
	hubPairCost, lonePairCost, arcCost = 2, 10, 0.02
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

// A survey is what a sample shows of one reach.
type survey struct {
	witnesses []witness
	// bars returns those for each protein that about so many candidates pass.
	bars func(candidates float64) ([]float32, error)
}

// A goal says what a search must find.
type goal struct {
	survey func(reach) (survey, error)
	// missable witnesses need not be found.
	missable int
	// widen returns the candidates to take, given those that the witnesses need.
	widen func(needed float64) float64
	// scans is how often the search goes through all rows of the reach.
	scans float64
}

// A plan says which pairs to score: all those of the hubs, and so many candidates by reach.
type plan struct {
	hubs             []int32
	candidates, cost float64
}

// search returns the scores of the cheapest plan that meets the goal, or nil if none would save half the time.
func (s *scores) search(ctx context.Context, reaches []reach, g goal) (*pruned, error) {
	best, chosen, surveys := plan{cost: pairCount(s.Size()) / 2}, -1, make([]survey, len(reaches))
	for i, reach := range reaches {
		byDegree := slices.DeleteFunc(graph.StrongestFirst(graph.Unweighted(s.data.Network)), reach.omitted.HasProtein)
		var err error
		if surveys[i], err = g.survey(reach); err != nil {
			return nil, err
		}
		p := g.cheapestPlan(s.Size(), byDegree, surveys[i].witnesses)
		if p.cost += arcCost * g.scans * reach.arcsPerRow * float64(s.Size()); p.cost < best.cost {
			best, chosen = p, i
		}
	}
	if chosen < 0 {
		return nil, nil //nolint:nilnil // nothing has failed
	}
	bars, err := surveys[chosen].bars(best.candidates)
	if err != nil {
		return nil, err
	}
	return s.prune(ctx, reaches[chosen], bars, best.hubs)
}

// cheapestPlan trades hubs against candidates. Since other pairs lie somewhat
// further out than any witness, it takes twice the hubs that those need.
func (g goal) cheapestPlan(n int, byDegree []int32, witnesses []witness) plan {
	slices.SortFunc(witnesses, func(a, b witness) int { return cmp.Compare(b.needs, a.needs) })
	best, isHub := plan{cost: math.Inf(1)}, make([]bool, n)
	for hubs := 0; hubs <= min(len(byDegree), mostHubScores/n); hubs = max(fewestHubs, hubs+hubs/2) {
		for _, hub := range byDegree[:hubs/2] {
			isHub[hub] = true
		}
		witnesses = slices.DeleteFunc(witnesses, func(w witness) bool { return isHub[w.A] || isHub[w.B] })
		var needed float64
		if len(witnesses) > g.missable {
			needed = witnesses[g.missable].needs
		}
		candidates := math.Ceil(g.widen(needed))
		if cost := hubPairCost*float64(hubs*n) + lonePairCost*candidates; cost < best.cost {
			best = plan{byDegree[:hubs], candidates, cost}
		}
	}
	return best
}

func pairCount(proteins int) float64 { return float64(proteins) * float64(proteins-1) / 2 }

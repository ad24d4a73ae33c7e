package split

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// Personalised PageRank is found by pushing (Andersen et al. 2006), which visits
// at most 1/(restart·leastResidual) edges, whatever the network's size.
const restart, leastResidual = 0.15, 5e-5

// hard follows HeaRT (Li et al. 2023). Half of an interaction's negatives keep
// each of its proteins, and pair it with those that rank best by either resource
// allocation or personalised PageRank on the training network. Random ones fill up.
func (l *Links) hard(ctx context.Context, env interfaces.Env, each int, rng *rand.Rand) ([]metrics.Negative, error) {
	groups, seed := l.Groups(), rng.Uint64()
	// rivals[p][g] may stand in for a partner of p that is of the group g.
	rivals := make([][2][]int32, len(l.Candidate))
	err := env.Parallel(ctx, len(rivals), func(_, protein int) error {
		p := int32(protein)
		if l.Test.Degree(p) == 0 {
			return nil
		}
		own, near := interfaces.Env{Seed: seed}.Rand(protein), l.nearest(p)
		for _, partner := range l.Test.Neighbors(p) {
			if g := l.Group(partner); rivals[p][g] == nil {
				rivals[p][g] = l.firstNegatives(p, g, (each+1)/2, near, groups[g], own)
			}
		}
		return nil
	})
	var negatives []metrics.Negative
	for e := range l.Test.Edges() {
		odd := each % 2 * rng.IntN(2)
		for side, kept := range []int32{e.A, e.B} {
			others := rivals[kept][l.Group(e.A+e.B-kept)]
			for _, other := range others[:min(len(others), (each+(side+odd)%2)/2)] {
				negatives = append(negatives, metrics.Negative{Pair: interfaces.Pair{A: kept, B: other}.Sorted(), Of: e.Pair})
			}
		}
	}
	return negatives, err
}

// firstNegatives returns count proteins of the group that p does not interact with: the near ones, then any.
func (l *Links) firstNegatives(p int32, group, count int, near, members []int32, rng *rand.Rand) (chosen []int32) {
	tried := map[int32]bool{}
	offer := func(other int32) {
		if !tried[other] && len(chosen) < count && l.Group(other) == group && l.CanBeNegative(interfaces.Pair{A: p, B: other}) {
			tried[other], chosen = true, append(chosen, other)
		}
	}
	for _, other := range near {
		offer(other)
	}
	if len(chosen) < count {
		for _, at := range rng.Perm(len(members)) {
			offer(members[at])
		}
	}
	return chosen
}

// nearest interleaves the two rankings of p's possible negatives, which orders them by their better rank.
func (l *Links) nearest(p int32) (order []int32) {
	var rankings [2][]int32
	for i, scores := range []map[int32]float64{resourceAllocation(l.Train, p), pageRank(l.Train, p)} {
		maps.DeleteFunc(scores, func(other int32, _ float64) bool { return !l.CanBeNegative(interfaces.Pair{A: p, B: other}) })
		rankings[i] = slices.SortedFunc(maps.Keys(scores), func(a, b int32) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	}
	for rank := range max(len(rankings[0]), len(rankings[1])) {
		for _, ranking := range rankings {
			if rank < len(ranking) {
				order = append(order, ranking[rank])
			}
		}
	}
	return order
}

func resourceAllocation(network *interfaces.Sparse, p int32) map[int32]float64 {
	scores := map[int32]float64{}
	for _, shared := range network.Neighbors(p) {
		for _, other := range network.Neighbors(shared) {
			scores[other] += 1 / float64(network.Degree(shared))
		}
	}
	return scores
}

func pageRank(network *interfaces.Sparse, p int32) map[int32]float64 {
	scores, residual := map[int32]float64{}, make([]float64, network.Size())
	residual[p] = 1
	for queue := []int32{p}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		scores[at] += restart * residual[at]
		passed := (1 - restart) * residual[at] / float64(network.Degree(at))
		residual[at] = 0
		for _, next := range network.Neighbors(at) {
			if enough := leastResidual * float64(network.Degree(next)); residual[next] < enough && residual[next]+passed >= enough {
				queue = append(queue, next)
			}
			residual[next] += passed
		}
	}
	return scores
}

package predict

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// ScorePairs returns the score of each pair, from one call a thread. More calls
// would cost a matrix that groups pairs in another way more than they gain.
func ScorePairs(ctx context.Context, env interfaces.Env, m interfaces.Matrix, network *interfaces.Sparse, pairs []interfaces.Pair) ([]float64, error) {
	shares, scores := deal(network, pairs, env.Workers()), make([]float64, len(pairs))
	return scores, env.Parallel(ctx, len(shares), func(_, i int) error {
		values := make([]float64, len(shares[i].pairs))
		err := m.Entries(ctx, shares[i].pairs, values)
		for k, place := range shares[i].places {
			scores[place] = values[k]
		}
		return err
	})
}

// A share is some pairs, with their places in the list that they came from.
type share struct {
	pairs  []interfaces.Pair
	places []int
}

// deal puts first the protein of each pair that is listed more often, and keeps
// its pairs together. So one bait against all its preys pays for one row.
func deal(network *interfaces.Sparse, pairs []interfaces.Pair, count int) []share {
	listed := make([]int, network.Size())
	for _, pair := range pairs {
		listed[pair.A]++
		listed[pair.B]++
	}
	shares := make([]share, count)
	for place, pair := range pairs {
		if pair = network.HubFirst(pair); listed[pair.B] > listed[pair.A] {
			pair.A, pair.B = pair.B, pair.A
		}
		s := &shares[int(pair.A)%count]
		s.pairs, s.places = append(s.pairs, pair), append(s.places, place)
	}
	return slices.DeleteFunc(shares, func(s share) bool { return len(s.pairs) == 0 })
}

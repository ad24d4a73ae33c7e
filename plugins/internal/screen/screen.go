// Package screen reads from a network's shape how it was made, for files that
// do not say which protein of a pair was the bait.
//
// Two proteins that were never baits cannot be linked. A partial screen thus has
// a large set of well-connected proteins with no edge among them: the preys.
package screen

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A Division is a guess at which proteins were only ever preys.
type Division struct {
	// PreyOnly is each protein's chance of that.
	PreyOnly []float64
	// Gain says how much better the division explains an edge than the degrees
	// alone do, in nats. No edge counts towards its own explanation, so a network
	// without such a set has about 0.
	Gain float64
}

// preyShares are tried in turn as the preys' share of all ends of edges, which cannot pass a half.
var preyShares = []float64{0.22, 0.28, 0.34, 0.40, 0.45}

// plainLoss is the fall in gain that shows the best share to have been passed.
const plainLoss = 0.01

// Divide returns the best division that it finds. The search can mistake the
// baits for the preys, so it starts twice: from the degrees, and from nothing.
func Divide(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, rng *rand.Rand) (Division, error) {
	if network.EdgeCount() == 0 {
		return Division{PreyOnly: make([]float64, network.Size())}, nil
	}
	reverse := reverseEdges(network)
	starts := [][]float32{byDegree(network, preyShares[0]), atRandom(network, preyShares[0], rng)}
	best := make([]Division, len(starts))
	err := env.Parallel(ctx, len(starts), func(_, i int) error {
		for step, share := range preyShares {
			division := propagate(ctx, network, reverse, starts[i], share)
			if step == 0 || division.Gain > best[i].Gain {
				best[i] = division
			} else if division.Gain < best[i].Gain-plainLoss {
				break
			}
		}
		return ctx.Err()
	})
	if best[1].Gain > best[0].Gain {
		return best[1], err
	}
	return best[0], err
}

// reciprocated is the share of the edges between two baits that both are taken to have seen.
// On thinned pull-down screens, about half served better than none or all.
const reciprocated = 0.6

// Baits returns a guess at the input [interfaces.Baits].
func (d Division) Baits(network *interfaces.Sparse, rng *rand.Rand) *interfaces.PairTable {
	var observed []interfaces.Pair
	for e := range network.Edges() {
		forth, back := e.Pair, interfaces.Pair{A: e.B, B: e.A}
		bothBaits := max(d.PreyOnly[e.A], d.PreyOnly[e.B]) < 0.5
		switch {
		case bothBaits && rng.Float64() < reciprocated:
			observed = append(observed, forth, back)
		case bothBaits && rng.IntN(2) == 0, !bothBaits && d.PreyOnly[e.A] <= d.PreyOnly[e.B]:
			observed = append(observed, forth)
		default:
			observed = append(observed, back)
		}
	}
	slices.SortFunc(observed, interfaces.Pair.Compare)
	return &interfaces.PairTable{Pairs: observed}
}

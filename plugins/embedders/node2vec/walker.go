package node2vec

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// A walker samples second-order steps by rejection: it proposes a partner by
// weight alone, and accepts it in proportion to its bias (Yang et al.,
// KnightKing, SOSP 2019).
type walker struct {
	network   *interfaces.Sparse
	byWeight  *alias.Neighbors
	strength  []float64 // each protein's summed weight
	back, out float64   // the biases 1/p and 1/q
}

func newWalker(network *interfaces.Sparse, p, q float64) *walker {
	return &walker{network, alias.NewNeighbors(network), graph.Strengths(network), 1 / p, 1 / q}
}

// walk fills steps with one walk from each of the starts, one after another.
func (w *walker) walk(starts, steps []int32, rng *rand.Rand) {
	length := len(steps) / len(starts)
	for i, start := range starts {
		steps[i*length], steps[i*length+1] = start, w.byWeight.Draw(start, rng)
	}
	for position := 2; position < length; position++ {
		// Proposing for all before judging any lets the reads of the network overlap.
		for at := position; at < len(steps); at += length {
			steps[at] = w.byWeight.Draw(steps[at-1], rng)
		}
		for at := position; at < len(steps); at += length {
			steps[at] = w.step(steps[at-2], steps[at-1], steps[at], rng)
		}
	}
}

// bias is the paper's α for going on to x, having come from t.
func (w *walker) bias(t, x int32) float64 {
	switch {
	case x == t:
		return w.back
	case w.out == 1 || w.network.Has(t, x):
		return 1
	default:
		return w.out
	}
}

// step returns where a walk that came from t to v goes next, given a first proposal x.
func (w *walker) step(t, v, x int32, rng *rand.Rand) int32 {
	degree := w.network.Degree(v)
	if degree == 1 {
		return t
	}
	low, high := min(1, w.out), max(1, w.out)
	// What the bias of stepping back has above high gets a slot of its own, so
	// that a small p does not make all other proposals fail.
	excess := 0.0
	if w.back > high {
		excess = (w.back - high) * (w.network.At(v, t) / w.strength[v])
	}
	if x != t && low == high+excess {
		return x
	}
	// After this many failures it is cheaper to weigh every partner.
	for range 4 + degree {
		height := rng.Float64() * (high + excess)
		if height >= high {
			return t
		}
		if height < low && x != t || height < w.bias(t, x) {
			return x
		}
		x = w.byWeight.Draw(v, rng)
	}
	return w.weighAll(t, v, rng)
}

// weighAll draws the step from t and v in one pass over v's partners.
func (w *walker) weighAll(t, v int32, rng *rand.Rand) int32 {
	chosen, total := t, 0.0
	for k, x := range w.network.Neighbors(v) {
		weight := w.network.Weights(v)[k] * w.bias(t, x)
		if total += weight; rng.Float64()*total < weight {
			chosen = x
		}
	}
	return chosen
}

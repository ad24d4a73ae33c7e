package node2vec

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
)

// A walker samples second-order steps by rejection: it proposes a partner by
// weight alone, and accepts it in proportion to its bias (Yang et al.,
// KnightKing, SOSP 2019).
type walker struct {
	network   *interfaces.Sparse
	byWeight  alias.Table // a table for each row of network; nil if weights are equal
	strength  []float64   // each protein's summed weight
	back, out float64     // the biases 1/p and 1/q
}

func newWalker(network *interfaces.Sparse, p, q float64) *walker {
	w := &walker{network: network, strength: make([]float64, network.Size()), back: 1 / p, out: 1 / q}
	if network.Weighted() {
		w.byWeight = make(alias.Table, len(network.Index))
	}
	for v := range int32(network.Size()) {
		w.strength[v] = floats.Sum(network.Weights(v))
		if w.byWeight != nil && network.Degree(v) > 0 {
			w.byWeight[network.Start[v]:network.Start[v+1]].Fill(network.Weights(v))
		}
	}
	return w
}

// walk fills steps with one walk from each of the starts, one after another.
func (w *walker) walk(starts, steps []int32, rng *rand.Rand) {
	length := len(steps) / len(starts)
	for i, start := range starts {
		steps[i*length], steps[i*length+1] = start, w.propose(start, rng)
	}
	for position := 2; position < length; position++ {
		// Proposing for all before judging any lets the reads of the network overlap.
		for at := position; at < len(steps); at += length {
			steps[at] = w.propose(steps[at-1], rng)
		}
		for at := position; at < len(steps); at += length {
			steps[at] = w.step(steps[at-2], steps[at-1], steps[at], rng)
		}
	}
}

// propose draws a partner of v by weight.
func (w *walker) propose(v int32, rng *rand.Rand) int32 {
	start, end := w.network.Start[v], w.network.Start[v+1]
	if w.byWeight == nil {
		return w.network.Index[start+rng.IntN(end-start)]
	}
	return w.network.Index[start+int(w.byWeight[start:end].Pick(rng.Uint64()))]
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
		x = w.propose(v, rng)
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

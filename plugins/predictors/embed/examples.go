package embed

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// sampleEdges returns the network's edges, or MaxEdges of them at random.
func (m *Embed) sampleEdges(network *interfaces.Sparse) []interfaces.Pair {
	left, rng := network.EdgeCount(), m.Rand(0)
	wanted := min(left, m.MaxEdges)
	if wanted < left {
		m.Notef("the classifier learns from %d of the %d interactions; max_edges sets how many", wanted, left)
	}
	pairs := make([]interfaces.Pair, 0, wanted)
	for edge := range network.Edges() {
		if rng.IntN(left) < wanted-len(pairs) {
			pairs = append(pairs, edge.Pair)
		}
		left--
	}
	return pairs
}

// sampleNonEdges draws pairs that do not interact although both proteins have
// partners. A protein without any has not been studied, or is hidden for a test,
// and is no example of not interacting.
func sampleNonEdges(network *interfaces.Sparse, count int, rng *rand.Rand) []interfaces.Pair {
	pairs, _ := graph.OtherPairs(network, func(protein int32) bool { return network.Degree(protein) > 0 }, count, rng)
	return pairs
}

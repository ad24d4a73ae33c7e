package alias

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
)

// Neighbors draws a protein's partners in proportion to their weights.
type Neighbors struct {
	network *interfaces.Sparse
	tables  Table // one for each row of network; nil if all weights are equal
}

// NewNeighbors prepares to draw from the network, in time and memory linear in its edges.
func NewNeighbors(network *interfaces.Sparse) *Neighbors {
	s := &Neighbors{network: network}
	if network.Weighted() {
		s.tables = make(Table, len(network.Index))
		for v := range int32(network.Size()) {
			if network.Degree(v) > 0 {
				s.tables[network.Start[v]:network.Start[v+1]].fill(network.Weights(v))
			}
		}
	}
	return s
}

// Draw returns a partner of v, which must have one.
func (s *Neighbors) Draw(v int32, rng *rand.Rand) int32 {
	start, end := s.network.Start[v], s.network.Start[v+1]
	if s.tables == nil {
		return s.network.Index[start+rng.IntN(end-start)]
	}
	return s.network.Index[start+int(s.tables[start:end].Pick(rng.Uint64()))]
}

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
	return s.network.Neighbors(v)[s.place(v, rng)]
}

// DrawEach sets dst[i] to a partner of proteins[i].
func (s *Neighbors) DrawEach(dst, proteins []int32, rng *rand.Rand) {
	for i, v := range proteins {
		dst[i] = s.place(v, rng)
	}
	// In a loop of their own, the reads that miss the cache wait side by side.
	for i, v := range proteins {
		dst[i] = s.network.Index[s.network.Start[v]+int(dst[i])]
	}
}

func (s *Neighbors) place(v int32, rng *rand.Rand) int32 {
	start, end := s.network.Start[v], s.network.Start[v+1]
	if s.tables == nil {
		return int32(rng.IntN(end - start))
	}
	return s.tables[start:end].Pick(rng.Uint64())
}

package networks

import (
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// A PairSet holds distinct unordered pairs, each with the largest weight that it
// was given. Its memory follows the distinct pairs, however often they repeat.
// The zero value is empty.
type PairSet struct {
	// lists[a] has a's partners b > a. A list sheds its repeats when it is full,
	// which is several times faster than a hash table of all pairs.
	lists [][]partner
	// slot[b] is 0, except while compact runs.
	slot []int32
	// While pending fills, another goroutine files the previous batch.
	pending, previous []interfaces.Edge
	filing            sync.WaitGroup
}

const batchSize = 1 << 16

type partner struct {
	b      int32
	weight float64
}

// Add adds the pair of two different proteins.
func (s *PairSet) Add(a, b int32, weight float64) {
	s.pending = append(s.pending, interfaces.Edge{Pair: interfaces.Pair{A: min(a, b), B: max(a, b)}, Weight: weight})
	if len(s.pending) == batchSize {
		s.filing.Wait()
		s.pending, s.previous = s.previous[:0], s.pending
		s.filing.Go(func() { s.file(s.previous) })
	}
}

func (s *PairSet) file(batch []interfaces.Edge) {
	for _, e := range batch {
		for int(e.B) >= len(s.lists) {
			s.lists, s.slot = append(s.lists, nil), append(s.slot, 0)
		}
		list := s.lists[e.A]
		if len(list) == cap(list) {
			list = s.compact(list)
			list = slices.Grow(list, len(list)/2+4)
		}
		s.lists[e.A] = append(list, partner{e.B, e.Weight})
	}
}

func (s *PairSet) compact(list []partner) []partner {
	kept := list[:0]
	for _, p := range list {
		if slot := s.slot[p.b]; slot > 0 {
			kept[slot-1].weight = max(kept[slot-1].weight, p.weight)
		} else {
			kept = append(kept, p)
			s.slot[p.b] = int32(len(kept))
		}
	}
	for _, p := range kept {
		s.slot[p.b] = 0
	}
	return kept
}

// Edges empties the set and returns its pairs.
func (s *PairSet) Edges() []interfaces.Edge {
	s.filing.Wait()
	s.file(s.pending)
	count := 0
	for a, list := range s.lists {
		s.lists[a] = s.compact(list)
		count += len(s.lists[a])
	}
	edges := make([]interfaces.Edge, 0, count)
	for a, list := range s.lists {
		for _, p := range list {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: p.b}, Weight: p.weight})
		}
	}
	s.lists, s.slot, s.pending = nil, nil, nil
	return edges
}

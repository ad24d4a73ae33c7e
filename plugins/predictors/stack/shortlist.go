package stack

import (
	"math"
	"math/bits"
	"slices"
)

// A shortlist keeps the best of the arcs that it is offered. Ties are broken by
// a hash, so that no part of the alphabet is preferred.
type shortlist struct {
	size  int
	owner int32
	keys  []uint64 // the weight's bits, then the scrambled target
	bar   float32  // what an offer must reach
}

// Multiplying by one of these undoes multiplying by the other.
const scramble, unscramble = 0x9e3779b1, 0x0e8b2f51

func (s *shortlist) reset(owner int32) {
	s.owner, s.keys, s.bar = owner, s.keys[:0], math.SmallestNonzeroFloat32
}

func (s *shortlist) offer(to int32, weight float32) {
	if weight >= s.bar {
		s.admit(to, weight)
	}
}

func (s *shortlist) admit(to int32, weight float32) {
	if to == s.owner {
		return
	}
	s.keys = append(s.keys, uint64(math.Float32bits(weight))<<32|uint64(uint32(to-s.owner)*scramble))
	if len(s.keys) == 3*s.size {
		s.trim()
	}
}

// trim keeps the best keys, by quickselect.
func (s *shortlist) trim() {
	keys, last := s.keys, s.size-1
	if len(keys) <= s.size {
		return
	}
	for low, high := 0, len(keys)-1; low < high; {
		keys[last], keys[high] = keys[high], keys[last]
		pivot, better := keys[high], low
		for i := low; i < high; i++ {
			key := keys[i]
			keys[i], keys[better] = keys[better], key
			_, wins := bits.Sub64(pivot, key, 0)
			better += int(wins)
		}
		keys[better], keys[high] = pivot, keys[better]
		if better <= last {
			low = better + 1
		}
		if better >= last {
			high = better - 1
		}
	}
	s.keys, s.bar = keys[:s.size], math.Float32frombits(uint32(keys[last]>>32))
}

// best returns the arcs that were kept, sorted by target.
func (s *shortlist) best() []arc {
	s.trim()
	for i, key := range s.keys {
		s.keys[i] = uint64(uint32(key)*unscramble+uint32(s.owner))<<32 | key>>32
	}
	slices.Sort(s.keys)
	kept := make([]arc, len(s.keys))
	for i, key := range s.keys {
		kept[i] = arc{int32(key >> 32), math.Float32frombits(uint32(key))}
	}
	return kept
}

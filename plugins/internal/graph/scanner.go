package graph

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// hubRatio is how many times a set's size a member's degree must be before its
// partners are searched instead of read.
const hubRatio = 16

// A Scanner looks at sets of a network's proteins, and reuses its buffers. It is
// not safe for concurrent use.
type Scanner struct {
	g         *interfaces.Sparse
	mark      []int32 // for each protein; zero between calls
	induced   interfaces.Sparse
	outsiders []Outsider
}

// NewScanner returns a scanner of the network.
func NewScanner(g *interfaces.Sparse) *Scanner {
	return &Scanner{g: g, mark: make([]int32, g.Size())}
}

// Induced returns the subgraph on a sorted set, in which protein i stands for
// members[i]. It is valid until the next call of Induced.
func (s *Scanner) Induced(members []int32) *interfaces.Sparse {
	for i, v := range members {
		s.mark[v] = int32(i) + 1
	}
	sub := &s.induced
	sub.Start, sub.Index, sub.Value = append(sub.Start[:0], 0), sub.Index[:0], sub.Value[:0]
	for _, v := range members {
		partners, weights := s.g.Neighbors(v), s.g.Weights(v)
		link := func(i, k int) { sub.Index, sub.Value = append(sub.Index, int32(i)), append(sub.Value, weights[k]) }
		if len(partners) > hubRatio*len(members) {
			sets.Match(members, partners, link)
		} else {
			for k, u := range partners {
				if after := s.mark[u]; after > 0 {
					link(int(after)-1, k)
				}
			}
		}
		sub.Start = append(sub.Start, len(sub.Index))
	}
	for _, v := range members {
		s.mark[v] = 0
	}
	return sub
}

// InnerWeight returns the weight of the edges within a sorted set.
func (s *Scanner) InnerWeight(members []int32) float64 { return s.weightBetween(members, members) / 2 }

// Density returns the weight per pair within a sorted set.
func (s *Scanner) Density(members []int32) float64 {
	return Density(s.InnerWeight(members), len(members))
}

// MeanDegree returns the mean weighted degree within a sorted set that is not empty.
func (s *Scanner) MeanDegree(members []int32) float64 {
	return 2 * s.InnerWeight(members) / float64(len(members))
}

// MeanWeight returns the weight per pair between two sorted sets that are not empty.
func (s *Scanner) MeanWeight(a, b []int32) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	return s.weightBetween(a, b) / float64(len(a)*len(b))
}

func (s *Scanner) weightBetween(from, to []int32) (sum float64) {
	for _, v := range to {
		s.mark[v] = 1
	}
	for _, v := range from {
		partners, weights := s.g.Neighbors(v), s.g.Weights(v)
		if len(partners) > hubRatio*len(to) {
			sets.Match(to, partners, func(_, k int) { sum += weights[k] })
			continue
		}
		for k, u := range partners {
			sum += float64(s.mark[u]) * weights[k]
		}
	}
	for _, v := range to {
		s.mark[v] = 0
	}
	return sum
}

package svcc

import (
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A subgraph holds the sums of a set of proteins, so that trying one more protein
// costs little more than its own edges into the set.
type subgraph struct {
	*weightedNetwork

	members []int32  // in the order of their joining
	links   [][]link // of each member, within the set
	weight  moments  // of the inner edges
	volume  float64  // the members' weighted degrees in the whole network

	// These are made by [subgraph.summarise].
	nodes                          []node
	between                        []float64 // the inner weights as a square matrix
	sortedDegrees, sortedStrengths sortedValues

	joining []link // a buffer
}

// A link is an edge to the member at a place.
type link struct {
	to     int
	weight float64
}

type node struct {
	degree, strength float64
	neighborDegrees  float64 // summed over its neighbours
	triangles        float64
	triangleWeight   float64 // of its own two edges, summed over its triangles

	clustering, barrat float64
}

// reset makes s the subgraph on a sorted set.
func (s *subgraph) reset(members []int32) {
	s.members, s.links, s.weight, s.volume = s.members[:0], s.links[:0], moments{}, 0
	for _, v := range members {
		s.add(v, s.linksOf(v))
	}
	s.summarise()
}

// linksOf looks up a protein's edges to the members, which must be in order. The
// result is valid until the next call.
func (s *subgraph) linksOf(v int32) []link {
	s.joining = s.joining[:0]
	sets.Match(s.members, s.Neighbors(v), func(j, k int) { s.joining = append(s.joining, link{j, s.Weights(v)[k]}) })
	return s.joining
}

// add makes v a member.
func (s *subgraph) add(v int32, joining []link) {
	place := len(s.members)
	s.members, s.volume = append(s.members, v), s.volume+s.strengths[v]
	s.links = slices.Grow(s.links, 1)[:place+1]
	s.links[place] = append(s.links[place][:0], joining...)
	for _, l := range joining {
		s.links[l.to], s.weight = append(s.links[l.to], link{place, l.weight}), s.weight.with(l.weight)
	}
}

// summarise works out the members' values from their links.
func (s *subgraph) summarise() {
	size := len(s.members)
	s.nodes, s.between = zeroed(s.nodes, size), zeroed(s.between, size*size)
	for i, links := range s.links {
		for _, l := range links {
			s.between[i*size+l.to] = l.weight
		}
	}
	for i, links := range s.links {
		v := &s.nodes[i]
		for _, l := range links {
			v.degree++
			v.strength += l.weight
			v.neighborDegrees += float64(len(s.links[l.to]))
			triangles, _ := s.closed(l.to, links)
			v.triangles += triangles / 2 // each is met from both of its other corners
			v.triangleWeight += triangles * l.weight
		}
		v.clustering, v.barrat = clustering(v.triangles, v.degree), barrat(v.triangleWeight, v.strength, v.degree)
	}
	s.sortedDegrees.reset(s.nodes, func(v *node) float64 { return v.degree })
	s.sortedStrengths.reset(s.nodes, func(v *node) float64 { return v.strength })
}

// closed returns the number and the weight of the edges from a member to the ends of the links.
func (s *subgraph) closed(member int, links []link) (count, weight float64) {
	row, found := s.between[member*len(s.nodes):], 0
	for _, l := range links {
		found, weight = found+oneIf(row[l.to] > 0), weight+row[l.to]
	}
	return float64(found), weight
}

func zeroed[T any](buffer []T, size int) []T {
	buffer = slices.Grow(buffer[:0], size)[:size]
	clear(buffer)
	return buffer
}

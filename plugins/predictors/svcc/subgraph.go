package svcc

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A subgraph keeps the sums of a set of proteins up to date as it grows, so
// that trying one more protein costs only the triangles which that one closes.
type subgraph struct {
	network   *interfaces.Sparse
	strengths []float64
	links     [][]link // of each member, within the set
	sums

	joining []link    // of the protein that is being added
	toNew   []float64 // the same weights by member
	trial   sums
	sorted  []float64
}

type link struct {
	to     int
	weight float64
}

// sums are all that the features are computed from.
type sums struct {
	nodes          []node
	squaredWeights float64 // of the inner edges
	volume         float64 // the members' weighted degrees in the whole network
}

type node struct {
	degree, strength float64
	neighborDegrees  float64 // summed over its neighbours
	triangles        float64
	triangleWeight   float64 // of its own two edges, summed over its triangles
}

// reset makes s the subgraph on a sorted set.
func (s *subgraph) reset(members []int32) {
	s.sums = sums{nodes: s.nodes[:0]}
	for len(s.links) <= len(members) {
		s.links = append(s.links, nil)
	}
	for i, v := range members {
		s.toNew = append(s.toNew[:0], make([]float64, i)...)
		sets.Match(members[:i], s.network.Neighbors(v), func(j, k int) { s.toNew[j] = s.network.Weights(v)[k] })
		s.join(&s.sums, v, s.toNew)
		s.links[i] = append(s.links[i][:0], s.joining...)
		for _, l := range s.joining {
			s.links[l.to] = append(s.links[l.to], link{i, l.weight})
		}
	}
}

// features writes the features of the set.
func (s *subgraph) features(dst []float32) { s.describe(&s.sums, dst) }

// featuresWith writes the features that the set would have with v, whose edges to
// the members have the given weights.
func (s *subgraph) featuresWith(v int32, weights []float64, dst []float32) {
	s.trial = sums{append(s.trial.nodes[:0], s.nodes...), s.squaredWeights, s.volume}
	s.join(&s.trial, v, weights)
	s.describe(&s.trial, dst)
}

// join adds v to the sums of the present members.
func (s *subgraph) join(into *sums, v int32, weights []float64) {
	s.joining = s.joining[:0]
	for i, weight := range weights {
		if weight > 0 {
			s.joining = append(s.joining, link{i, weight})
		}
	}
	added := node{degree: float64(len(s.joining))}
	for _, l := range s.joining {
		member := &into.nodes[l.to]
		member.degree++
		member.strength += l.weight
		member.neighborDegrees += added.degree
		added.strength += l.weight
		added.neighborDegrees += member.degree
		into.squaredWeights += l.weight * l.weight
		closed, closingWeight := 0, 0.0
		for _, onward := range s.links[l.to] {
			into.nodes[onward.to].neighborDegrees++
			if weights[onward.to] > 0 {
				closed, closingWeight = closed+1, closingWeight+onward.weight
			}
		}
		triangles := float64(closed)
		member.triangles += triangles
		member.triangleWeight += triangles*l.weight + closingWeight
		added.triangles += triangles / 2 // each is met from both of its old corners
		added.triangleWeight += triangles * l.weight
	}
	into.nodes = append(into.nodes, added)
	into.volume += s.strengths[v]
}

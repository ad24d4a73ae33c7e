package svcc

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A subgraph holds the sums of a set of proteins, so that trying one more protein
// costs little more than its own edges into the set.
type subgraph struct {
	network   *interfaces.Sparse
	strengths []float64

	nodes   []node
	links   [][]link  // of each member, within the set
	between []float64 // the same weights as a square matrix
	weight  moments   // of the inner edges
	volume  float64   // the members' weighted degrees in the whole network

	sortedDegrees, sortedStrengths sortedValues

	// Hundreds of neighbours are tied to a set in a few ways, so shapes are remembered
	// by the bits of the members that they join, until the next reset.
	shapes [1 << shapeBits]rememberedShape
	resets uint64

	joining []link // of the protein that is being tried
	toNew   []float64
	raised  []float64 // for each member, the degree that its neighbours gain
}

const shapeBits = 8

type rememberedShape struct {
	joined, reset uint64
	shape
}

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
	size := len(members)
	s.resets, s.weight, s.volume = s.resets+1, moments{}, 0
	s.nodes, s.between = zeroed(s.nodes, size), zeroed(s.between, size*size)
	s.joining, s.raised = zeroed(s.joining, size+1), zeroed(s.raised, size)
	for len(s.links) < size {
		s.links = append(s.links, nil)
	}
	for i, v := range members {
		s.links[i], s.volume = s.links[i][:0], s.volume+s.strengths[v]
		sets.Match(members[:i], s.network.Neighbors(v), func(j, k int) {
			weight := s.network.Weights(v)[k]
			s.links[i], s.links[j] = append(s.links[i], link{j, weight}), append(s.links[j], link{i, weight})
			s.between[i*size+j], s.between[j*size+i] = weight, weight
			s.weight.add(weight)
		})
	}
	for i := range s.nodes {
		v := &s.nodes[i]
		for _, l := range s.links[i] {
			v.degree++
			v.strength += l.weight
			v.neighborDegrees += float64(len(s.links[l.to]))
			triangles, _ := s.closed(l.to, s.links[i])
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
		found, weight = found+isPositive(row[l.to]), weight+row[l.to]
	}
	return float64(found), weight
}

// features writes the features of a sorted set of two or more proteins.
func (s *subgraph) features(members []int32, dst []float32) {
	others, last := members[:len(members)-1], members[len(members)-1]
	s.reset(others)
	s.toNew = zeroed(s.toNew, len(others))
	sets.Match(others, s.network.Neighbors(last), func(j, k int) { s.toNew[j] = s.network.Weights(last)[k] })
	s.featuresWith(last, s.toNew, dst)
}

// featuresWith writes the features that the set would have with v, whose edges to
// the members have the given weights.
func (s *subgraph) featuresWith(v int32, weights []float64, dst []float32) {
	const wordBits, scatter = 64, 0x9e3779b97f4a7c15
	joining, count, joined := s.joining, 0, uint64(0)
	for i, weight := range weights {
		joining[count] = link{i, weight}
		count += isPositive(weight)
		joined = joined<<1 | uint64(isPositive(weight))
	}
	known := &s.shapes[joined*scatter>>(wordBits-shapeBits)]
	if known.joined != joined || known.reset != s.resets || len(weights) > wordBits {
		known.joined, known.reset, known.shape = joined, s.resets, s.shapeWith(joining[:count], weights)
	}
	s.describe(&known.shape, joining[:count], s.volume+s.strengths[v], (*[featureCount]float32)(dst))
}

// isPositive is 0 for +0 and 1 for more, without a branch to mispredict.
func isPositive(x float64) int { return int(-math.Float64bits(x) >> 63) }

func zeroed[T any](buffer []T, size int) []T {
	buffer = slices.Grow(buffer[:0], size)[:size]
	clear(buffer)
	return buffer
}

package svcc

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const featureCount = 16

// A shape is what the features of a set with a newcomer owe to which members it joins, and
// not to the weights of its edges. Hundreds of neighbours are tied to a set in a few ways.
type shape struct {
	joined []joinedMember

	density                                    float32
	maxDegree, meanDegree, medianDegree        float32
	meanNeighborDegree, neighborDegreeVariance float32
	clusteringVariance                         float32

	weight                     moments // of the set's own edges
	volume, perPair, perMember float64

	// Of the members that it does not join:
	barratSum, maxBarrat, maxStrength float64
	middleStrengths                   window

	// Buffers:
	isJoined        []int     // 1 or 0 for each member
	raised          []float64 // for each member, the degree that its neighbours gain
	sorted, scratch []uint64
}

// A joinedMember holds a member's values, but for the weight of its edge to the newcomer.
type joinedMember struct {
	degree, strength float64
	newTriangles     float64
	triangleWeight   float64
}

// reset makes h the shape of the set with a newcomer that has these links.
func (h *shape) reset(s *subgraph, joining []link) {
	size := len(s.nodes) + 1
	if len(h.raised) != len(s.nodes) {
		h.isJoined, h.raised = zeroed(h.isJoined, len(s.nodes)), zeroed(h.raised, len(s.nodes))
		h.sorted, h.scratch = zeroed(h.sorted, 2*size), zeroed(h.scratch, 2*size)
	}
	isJoined, raised := h.isJoined[:len(s.nodes)], h.raised[:len(s.nodes)]
	for _, l := range joining {
		isJoined[l.to] = 1
		for _, onward := range s.links[l.to] {
			raised[onward.to]++
		}
	}

	var neighborDegree, clusterings moments
	added := node{degree: float64(len(joining))}
	degrees, maxDegree := s.sortedDegrees.middle(isJoined, len(joining), h.sorted)
	h.joined = h.joined[:0]
	for _, l := range joining {
		v := &s.nodes[l.to]
		triangles, closingWeight := s.closed(l.to, joining)
		degree := v.degree + 1
		h.joined = append(h.joined, joinedMember{degree, v.strength, triangles, v.triangleWeight + closingWeight})
		degrees, maxDegree = degrees.with(degree, degrees), larger(maxDegree, degree)
		neighborDegree = neighborDegree.with((v.neighborDegrees + triangles + added.degree) / degree)
		clusterings = clusterings.with(clustering(v.triangles+triangles, degree))
		added.neighborDegrees, added.triangles = added.neighborDegrees+degree, added.triangles+triangles/2
	}
	neighborDegree = neighborDegree.with(ratio(added.neighborDegrees, added.degree))
	clusterings = clusterings.with(clustering(added.triangles, added.degree))
	h.maxDegree, h.medianDegree = float32(larger(maxDegree, added.degree)), float32(degrees.medianWith(added.degree))
	h.middleStrengths, h.maxStrength = s.sortedStrengths.middle(isJoined, len(joining), h.sorted)

	var barratSum, maxBarrat float64
	for i := range s.nodes {
		// A factor of 0 for a joined member costs less than a branch that is hard to predict.
		v, other := &s.nodes[i], float64(1-isJoined[i])
		neighborDegree = neighborDegree.with(other * ratio(v.neighborDegrees+raised[i], v.degree))
		clusterings = clusterings.with(other * v.clustering)
		barratSum, maxBarrat = barratSum+other*v.barrat, larger(maxBarrat, other*v.barrat)
		isJoined[i], raised[i] = 0, 0
	}
	h.barratSum, h.maxBarrat = barratSum, maxBarrat
	neighborDegree.count, clusterings.count = float64(size), float64(size)

	edges := s.weight.count + added.degree
	h.weight, h.volume, h.perPair, h.perMember = s.weight, s.volume, graph.Density(1, size), 1/float64(size)
	h.density, h.meanDegree = float32(edges*h.perPair), float32(2*edges*h.perMember)
	h.meanNeighborDegree, h.neighborDegreeVariance = neighborDegree.meanAndVariance()
	_, h.clusteringVariance = clusterings.meanAndVariance()
}

// sameShape reports whether two newcomers join the same members.
func sameShape(a, b []link) bool {
	return slices.EqualFunc(a, b, func(a, b link) bool { return a.to == b.to })
}

// describe writes the paper's features of the set with a newcomer of this shape, whose
// weighted degree in the whole network is volume. What would be 0/0 is 0.
func (h *shape) describe(joining []link, volume float64, dst *[featureCount]float32) {
	weight, strengths, maxStrength := h.weight, h.middleStrengths, h.maxStrength
	barratSum, maxBarrat := h.barratSum, h.maxBarrat
	var strength, triangleWeight float64 // of the newcomer
	joining = joining[:len(h.joined)]
	for i := range h.joined {
		v, w := &h.joined[i], joining[i].weight
		weight, strength = weight.with(w), strength+w
		strengths, maxStrength = strengths.with(v.strength+w, h.scratch), larger(maxStrength, v.strength+w)
		if inTriangles := v.triangleWeight + v.newTriangles*w; inTriangles > 0 {
			own := barrat(inTriangles, v.strength+w, v.degree)
			barratSum, maxBarrat, triangleWeight = barratSum+own, larger(maxBarrat, own), triangleWeight+v.newTriangles*w
		}
	}
	if triangleWeight > 0 {
		own := barrat(triangleWeight, strength, float64(len(joining)))
		barratSum, maxBarrat = barratSum+own, larger(maxBarrat, own)
	}

	dst[0], dst[1] = h.density, float32(weight.sum*h.perPair)
	dst[2], dst[3], dst[4] = h.maxDegree, h.meanDegree, h.medianDegree
	dst[5], dst[6] = float32(larger(maxStrength, strength)), float32(2*weight.sum*h.perMember)
	dst[7] = float32(strengths.medianWith(strength))
	dst[8], dst[9] = weight.meanAndVariance()
	dst[10], dst[11] = h.meanNeighborDegree, h.neighborDegreeVariance
	dst[12] = float32(ratio(weight.sum, h.volume+volume-weight.sum)) // modularity: inner over inner plus boundary
	dst[13] = h.clusteringVariance
	dst[14], dst[15] = float32(barratSum*h.perMember), float32(maxBarrat)
}

func clustering(triangles, degree float64) float64 { return ratio(2*triangles, degree*(degree-1)) }

// barrat is the weighted clustering coefficient of Barrat and others.
func barrat(triangleWeight, strength, degree float64) float64 {
	return ratio(triangleWeight, strength*(degree-1))
}

type moments struct{ count, sum, squares float64 }

func (m moments) with(x float64) moments { return moments{m.count + 1, m.sum + x, m.squares + x*x} }

func (m moments) meanAndVariance() (float32, float32) {
	if m.count == 0 {
		return 0, 0
	}
	mean := m.sum / m.count
	if variance := m.squares/m.count - mean*mean; variance > 0 {
		return float32(mean), float32(variance)
	}
	return float32(mean), 0
}

// larger is max for numbers that are not negative, whose bits compare faster than they do.
func larger(x, y float64) float64 {
	return math.Float64frombits(max(math.Float64bits(x), math.Float64bits(y)))
}

func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

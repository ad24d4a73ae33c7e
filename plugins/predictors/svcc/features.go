package svcc

import (
	"math"

	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const featureCount = 16

// A shape is what depends only on which members a newcomer joins, and not on the weights of its edges.
type shape struct {
	density                                    float32
	maxDegree, meanDegree, medianDegree        float32
	meanNeighborDegree, neighborDegreeVariance float32
	clusteringVariance                         float32
	otherBarrat                                moments // of the members that it does not join
}

// shapeWith returns the shape of the set with a newcomer that has these links, which are also given by member.
func (s *subgraph) shapeWith(joining []link, weights []float64) (made shape) {
	var neighborDegree, clusterings moments
	added, degrees := node{degree: float64(len(joining))}, s.sortedDegrees.begin(len(joining))
	clear(s.raised)
	for _, l := range joining {
		for _, onward := range s.links[l.to] {
			s.raised[onward.to]++
		}
	}
	most := added.degree
	for i := range s.nodes {
		v := &s.nodes[i]
		degree, neighborDegrees, clustered := v.degree, v.neighborDegrees+s.raised[i], v.clustering
		if weights[i] > 0 {
			// Each of its neighbours that is joined too makes a triangle.
			degree, neighborDegrees = degree+1, neighborDegrees+added.degree
			clustered, degrees = clustering(v.triangles+s.raised[i], degree), degrees.raise(v.degree, degree)
			added.neighborDegrees += degree
			added.triangles += s.raised[i] / 2
		} else {
			made.otherBarrat.add(v.barrat)
		}
		most = larger(most, degree)
		neighborDegree.add(ratio(neighborDegrees, degree))
		clusterings.add(clustered)
	}
	neighborDegree.add(ratio(added.neighborDegrees, added.degree))
	clusterings.add(clustering(added.triangles, added.degree))

	size, edges := len(s.nodes)+1, s.weight.count+added.degree
	made.density, made.clusteringVariance = float32(graph.Density(edges, size)), float32(clusterings.variance())
	made.maxDegree, made.meanDegree = float32(most), float32(2*edges/float64(size))
	made.medianDegree = float32(s.sortedDegrees.medianWith(degrees, added.degree))
	made.meanNeighborDegree, made.neighborDegreeVariance = float32(neighborDegree.mean()), float32(neighborDegree.variance())
	return made
}

// describe writes the paper's features of the set with a newcomer. What would be 0/0 is 0.
func (s *subgraph) describe(shape *shape, joining []link, volume float64, dst *[featureCount]float32) {
	weight, barrats, strengths := s.weight, shape.otherBarrat, s.sortedStrengths.begin(len(joining))
	strongest := s.sortedStrengths.largest
	var strength, triangleWeight float64 // of the newcomer
	for _, l := range joining {
		v := &s.nodes[l.to]
		triangles, closingWeight := s.closed(l.to, joining)
		weight.add(l.weight)
		barrats.add(barrat(v.triangleWeight+triangles*l.weight+closingWeight, v.strength+l.weight, v.degree+1))
		strengths, strongest = strengths.raise(v.strength, v.strength+l.weight), larger(strongest, v.strength+l.weight)
		strength, triangleWeight = strength+l.weight, triangleWeight+triangles*l.weight
	}
	barrats.add(barrat(triangleWeight, strength, float64(len(joining))))

	size := len(s.nodes) + 1
	dst[0], dst[1] = shape.density, float32(graph.Density(weight.sum, size))
	dst[2], dst[3], dst[4] = shape.maxDegree, shape.meanDegree, shape.medianDegree
	dst[5], dst[6] = float32(larger(strongest, strength)), float32(2*weight.sum/float64(size))
	dst[7] = float32(s.sortedStrengths.medianWith(strengths, strength))
	dst[8], dst[9] = float32(weight.mean()), float32(weight.variance())
	dst[10], dst[11] = shape.meanNeighborDegree, shape.neighborDegreeVariance
	dst[12] = float32(ratio(weight.sum, volume-weight.sum)) // modularity: inner over inner plus boundary
	dst[13] = shape.clusteringVariance
	dst[14], dst[15] = float32(barrats.mean()), float32(barrats.max)
}

func clustering(triangles, degree float64) float64 { return ratio(2*triangles, degree*(degree-1)) }

// barrat is the weighted clustering coefficient of Barrat and others.
func barrat(triangleWeight, strength, degree float64) float64 {
	return ratio(triangleWeight, strength*(degree-1))
}

// moments summarise values that are not negative.
type moments struct{ count, sum, squares, max float64 }

func (m *moments) add(x float64) {
	m.count++
	m.sum += x
	m.squares += x * x
	m.max = larger(m.max, x)
}

func (m *moments) mean() float64 { return ratio(m.sum, m.count) }

func (m *moments) variance() float64 {
	mean := m.mean()
	if variance := ratio(m.squares, m.count) - mean*mean; variance > 0 {
		return variance
	}
	return 0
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

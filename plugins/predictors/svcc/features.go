package svcc

import (
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const featureCount = 16

// describe writes the paper's features of a set. What would be 0/0 is 0.
func (s *subgraph) describe(set *sums, dst []float32) {
	var degree, strength, neighborDegree, clustering, barrat moments
	for i := range set.nodes {
		v := &set.nodes[i]
		degree.add(v.degree)
		strength.add(v.strength)
		neighborDegree.add(ratio(v.neighborDegrees, v.degree))
		clustering.add(ratio(2*v.triangles, v.degree*(v.degree-1)))
		barrat.add(ratio(v.triangleWeight, v.strength*(v.degree-1)))
	}
	size := len(set.nodes)
	edgeWeight := moments{count: degree.sum / 2, sum: strength.sum / 2, squares: set.squaredWeights}
	for i, feature := range [featureCount]float64{
		graph.Density(edgeWeight.count, size), graph.Density(edgeWeight.sum, size),
		degree.max, degree.mean(), s.median(set, func(v *node) float64 { return v.degree }),
		strength.max, strength.mean(), s.median(set, func(v *node) float64 { return v.strength }),
		edgeWeight.mean(), edgeWeight.variance(),
		neighborDegree.mean(), neighborDegree.variance(),
		ratio(edgeWeight.sum, set.volume-edgeWeight.sum), // modularity: inner over inner plus boundary
		clustering.variance(),
		barrat.mean(), barrat.max,
	} {
		dst[i] = float32(feature)
	}
}

func (s *subgraph) median(set *sums, of func(*node) float64) float64 {
	s.sorted = s.sorted[:0]
	for i := range set.nodes {
		s.sorted = append(s.sorted, of(&set.nodes[i]))
	}
	slices.Sort(s.sorted)
	return (s.sorted[(len(s.sorted)-1)/2] + s.sorted[len(s.sorted)/2]) / 2
}

// moments summarise values that are not negative.
type moments struct{ count, sum, squares, max float64 }

func (m *moments) add(x float64) {
	m.count++
	m.sum += x
	m.squares += x * x
	if x > m.max {
		m.max = x
	}
}

func (m *moments) mean() float64     { return ratio(m.sum, m.count) }
func (m *moments) variance() float64 { return max(0, ratio(m.squares, m.count)-m.mean()*m.mean()) }

func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

package svcc

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

func featuresOf(g *interfaces.Sparse, members []int32) []float32 {
	return newWeightedNetwork(g).features([][]int32{members}).Data
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }

// The set is the triangle 0-1-2 with the tail 2-3, and the edge 3-4 leaves it.
// By member: degrees 2, 2, 3, 1; weighted degrees 3, 4, 9, 4; mean neighbour
// degrees 5/2, 5/2, 5/3, 3; clustering 1, 1, 1/3, 0; Barrat's 1, 1, 5/18, 0.
func TestFeaturesOfAWorkedExample(t *testing.T) {
	var edges []interfaces.Edge
	for i, pair := range []interfaces.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}, {A: 2, B: 3}, {A: 3, B: 4}} {
		edges = append(edges, interfaces.Edge{Pair: pair, Weight: float64(i + 1)})
	}
	want := []float32{4.0 / 6, 10.0 / 6, 3, 2, 2, 9, 5, 4, 2.5, 1.25, 29.0 / 12, 11.0 / 48, 10.0 / 15, 3.0 / 16, 41.0 / 72, 1}
	if got := featuresOf(interfaces.NewSparse(5, edges), []int32{0, 1, 2, 3}); !slices.EqualFunc(got, want, near) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// byDefinition computes the features of a set from its weight matrix.
func byDefinition(g *interfaces.Sparse, members []int32) (features []float32) {
	n, volume := len(members), 0.0
	degree, strength, neighborDegree, clusterings, barrats := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	sub := graph.NewScanner(g).Induced(members)
	for v := range int32(n) {
		degree[v], strength[v] = float64(sub.Degree(v)), floats.Sum(sub.Weights(v))
		volume += floats.Sum(g.Weights(members[v]))
		for _, a := range sub.Neighbors(v) {
			neighborDegree[v] += float64(sub.Degree(a)) / degree[v]
			for _, b := range sets.Intersection(sub.Neighbors(v), sub.Neighbors(a)) {
				clusterings[v] += 1 / (degree[v] * (degree[v] - 1))
				barrats[v] += (sub.At(v, a) + sub.At(v, b)) / 2 / (strength[v] * (degree[v] - 1))
			}
		}
	}
	median := func(values []float64) float64 {
		sorted := slices.Sorted(slices.Values(values))
		return (sorted[(n-1)/2] + sorted[n/2]) / 2
	}
	inner, pairs := floats.Sum(strength)/2, float64(n*(n-1)/2)
	for _, feature := range []float64{
		floats.Sum(degree) / 2 / pairs, inner / pairs,
		floats.Max(degree), stat.Mean(degree, nil), median(degree),
		floats.Max(strength), stat.Mean(strength, nil), median(strength),
		stat.Mean(sub.Value, nil), stat.PopVariance(sub.Value, nil),
		stat.Mean(neighborDegree, nil), stat.PopVariance(neighborDegree, nil),
		inner / (volume - inner), stat.PopVariance(clusterings, nil), stat.Mean(barrats, nil), floats.Max(barrats),
	} {
		if math.IsNaN(feature) {
			feature = 0
		}
		features = append(features, float32(feature))
	}
	return features
}

func TestFeaturesWithEachOutsiderMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 75)
		all := sets.All(g.Size())
		var tried [][]int32
		for range 2 {
			members := all[:rapid.IntRange(1, g.Size()).Draw(t, "size")]
			for _, v := range all[len(members):min(len(all), len(members)+8)] {
				tried = append(tried, sets.With(members, v))
			}
		}
		x := newWeightedNetwork(g).features(tried)
		for i, members := range tried {
			if got, want := x.Row(i), byDefinition(g, members); !slices.EqualFunc(got, want, near) {
				t.Fatalf("got  %v\nwant %v", got, want)
			}
		}
	})
}

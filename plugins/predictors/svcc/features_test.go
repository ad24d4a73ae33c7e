package svcc

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

func featuresOf(g *interfaces.Sparse, members []int32) []float32 {
	return (&scorer{network: g, strengths: graph.Strengths(g)}).describe([][]int32{members}).Data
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

func TestUpdatedFeaturesEqualFreshOnes(t *testing.T) {
	const n = 40
	g, _ := graph.HOCN(t.Context(), interfaces.Env{}, synthetic.Interactome(n, 1).Network)
	reused := &subgraph{network: g, strengths: graph.Strengths(g)}
	rapid.Check(t, func(t *rapid.T) {
		drawn := rapid.SliceOfNDistinct(rapid.Int32Range(0, n-1), 2, n, rapid.ID).Draw(t, "proteins")
		members, got := slices.Sorted(slices.Values(drawn[1:])), make([]float32, featureCount)
		reused.reset(members)
		reused.featuresWith(drawn[0], graph.NewScanner(g).Between(drawn[:1], members), got)
		if want := featuresOf(g, sets.With(members, drawn[0])); !slices.EqualFunc(got, want, near) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}

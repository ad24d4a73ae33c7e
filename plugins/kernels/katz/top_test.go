package katz

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

func TestNoNewPairExceedsItsOwnersBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 30)
		n, known := g.Size(), rank.Omitted{Known: g}
		if rapid.Bool().Draw(t, "edges are new") {
			known.Known = interfaces.NewSparse(n, nil)
		}
		scores, _ := Kernel{Beta: rapid.Float64Range(0.001, 0.99).Draw(t, "beta")}.Similarity(t.Context(), &interfaces.Dataset{Network: g})
		m := scores.(matrix)
		for x := range int32(n) {
			bound := m.bound(paths.NewReach(n), known, x)
			if best := m.bestOf(t.Context(), []int32{x}, known, 1, bound); len(best) > 0 {
				t.Fatalf("%v is above %v", best, bound)
			}
		}
	})
}

func TestTopIsThatOfAllPairs(t *testing.T) {
	data := synthetic.Interactome(1000, 1)
	scores, _ := Kernel{Beta: 0.5}.Similarity(t.Context(), data)
	m := scores.(matrix)
	omitted := rank.Omitted{Known: data.Network, Proteins: graph.StrongestFirst(data.Network)[:1]}
	want, _ := rank.Top(t.Context(), interfaces.Env{}, m.Series, omitted, 200)
	got, done, err := m.Top(t.Context(), omitted, 200)
	sameScore := func(a, b interfaces.Edge) bool { return math.Abs(a.Weight-b.Weight) < 1e-14 }
	if err != nil || !done || !slices.EqualFunc(got, want, sameScore) || got[0].Pair != want[0].Pair {
		t.Errorf("got %v, %t, %v; want %v", got, done, err, want)
	}
}

package stack_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

// scoresOf applies a model of a small network, which is quicker than training on the large one.
func scoresOf(t *testing.T, large *interfaces.Dataset) interfaces.Matrix {
	t.Helper()
	small := synthetic.Interactome(600, 19).Only(nil)
	stack := learner(small)
	return must(stack.Apply(t.Context(), large, must(stack.Learn(t.Context(), small)))).Links
}

func sameEdge(a, b interfaces.Edge) bool {
	return a.Pair == b.Pair && math.Abs(a.Weight-b.Weight) < 1e-5
}

// withHubs links a few proteins to a third of all. Their other pairs then score high, though hardly any path leads there.
func withHubs(data *interfaces.Dataset) *interfaces.Dataset {
	edges, n, rng := slices.Collect(data.Network.Edges()), int32(len(data.Proteins)), env.Rand(0)
	for range n {
		edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: rng.Int32N(3), B: 3 + rng.Int32N(n-3)}, Weight: 1})
	}
	return data.WithNetwork(interfaces.NewSparse(int(n), edges))
}

func TestTheBestPairsOfALargeNetworkAreThoseOfAllPairs(t *testing.T) {
	plain := synthetic.Interactome(4200, 19).Only(nil)
	for name, data := range map[string]*interfaces.Dataset{"plain": plain, "with hubs": withHubs(plain)} {
		m := scoresOf(t, data)
		for _, excluded := range [][]int32{nil, {0, 1, 2, 500}} {
			omitted := rank.Omitted{Known: data.Network, Proteins: excluded}
			got, done, err := m.(rank.Ranker).Top(t.Context(), omitted, 300)
			want := must(rank.Top(t.Context(), env, struct{ interfaces.Matrix }{m}, omitted, 300))
			if !done || err != nil || !slices.EqualFunc(got, want, sameEdge) {
				t.Errorf("%s, without %v: the lists differ (done %v, error %v)", name, excluded, done, err)
			}
		}
	}
}

func TestEachProteinsPartnersAreNearlyAllThoseOfItsWholeRow(t *testing.T) {
	const proteins, each = 1 << 14, 3
	data := synthetic.Interactome(proteins, 19).Only(nil)
	m := scoresOf(t, data)
	got, done, err := m.(rank.PartnerRanker).Each(t.Context(), rank.Omitted{Known: data.Network}, each)
	if !done || err != nil {
		t.Fatalf("done %v, error %v", done, err)
	}
	var checked []int32
	for x := int32(0); x < proteins; x += 61 {
		checked = append(checked, x)
	}
	found := 0
	for i, want := range must(rank.Partners(t.Context(), env, m, checked, each, data.Network.Has)) {
		for _, e := range got[checked[i]] {
			if slices.ContainsFunc(want, func(w interfaces.Edge) bool { return sameEdge(e, w) }) {
				found++
			}
		}
	}
	if all := each * len(checked); found < all*99/100 {
		t.Errorf("%d of %d partners were found", found, all)
	}
}

package rank

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func TestTopEqualsSortingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, k := rapid.IntRange(10, 40).Draw(t, "n"), rapid.IntRange(1, 900).Draw(t, "k")
		levels := rapid.Int32Range(1, 50).Draw(t, "levels")
		asked := rapid.SliceOfN(rapid.Int32Range(0, int32(n-1)), 0, 4).Draw(t, "asked")
		known := synthetic.Interactome(n, uint64(k)).Network
		score := func(a, b int32) float64 { return float64((a + 3) * (b + 3) % levels) }

		var want []interfaces.Edge
		for a := range int32(n) {
			for b := range int32(n) {
				wanted := a < b
				if len(asked) > 0 {
					wanted = slices.Contains(asked, a) && (a < b || !slices.Contains(asked, b))
				}
				if wanted && !known.Has(a, b) {
					want = append(want, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: score(a, b)})
				}
			}
		}
		slices.SortStableFunc(want, func(x, y interfaces.Edge) int { return cmp.Compare(y.Weight, x.Weight) })

		env, m := interfaces.Env{Threads: 3}, interfaces.PairScores(n, score)
		got, err := Top(t.Context(), env, m, known, k)
		if len(asked) > 0 {
			got, err = TopOf(t.Context(), env, m, known, k, asked)
		}
		if err != nil || !slices.Equal(got, want[:min(k, len(want))]) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestTopRefusesScoresThatAreNotFinite(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		m := interfaces.PairScores(5, func(a, _ int32) float64 { return map[int32]float64{3: bad}[a] })
		if _, err := Top(t.Context(), interfaces.Env{}, m, interfaces.NewSparse(5, nil), 1); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

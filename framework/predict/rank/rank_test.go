package rank

import (
	"cmp"
	"context"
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
		selection := Selection{Top: k, Proteins: append([]int32(nil), asked...)}
		got, err := selection.Best(t.Context(), env, m, known)
		if err != nil || !slices.Equal(got, want[:min(k, len(want))]) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

// walk goes down all ordered pairs, and takes what the selection leaves room for.
func walk(s Selection, known *interfaces.Sparse, score func(a, b int32) float64) (want []interfaces.Edge) {
	var all []interfaces.Edge
	for a := range int32(known.Size()) {
		for b := range int32(known.Size()) {
			asked := s.Proteins == nil || slices.Contains(s.Proteins, a)
			once := s.Each > 0 || a < b || s.Proteins != nil && !slices.Contains(s.Proteins, b)
			if asked && once && a != b && !known.Has(a, b) && !slices.Contains(s.Excluded, a) && !slices.Contains(s.Excluded, b) {
				all = append(all, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: score(a, b)})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y interfaces.Edge) int { return cmp.Compare(y.Weight, x.Weight) })
	asA, asB, most := map[int32]int{}, map[int32]int{}, cmp.Or(s.MostPerProtein, math.MaxInt)
	for _, e := range all {
		fits := asB[e.B] < most && (s.Each == 0 && len(want) < s.Top || asA[e.A] < s.Each)
		if s.Each == 0 && s.Proteins == nil {
			fits = fits && asA[e.A]+asB[e.A] < most && asA[e.B]+asB[e.B] < most
		}
		if fits {
			want, asA[e.A], asB[e.B] = append(want, e), asA[e.A]+1, asB[e.B]+1
		}
	}
	if s.Each > 0 {
		slices.SortStableFunc(want, func(x, y interfaces.Edge) int { return cmp.Compare(x.A, y.A) })
	}
	return want
}

type ranker struct{ interfaces.Matrix }

func (r ranker) Top(ctx context.Context, omitted Omitted, k int) ([]interfaces.Edge, bool, error) {
	top, err := Top(ctx, interfaces.Env{}, r.Matrix, omitted, k)
	return top, true, err
}

func (r ranker) Each(ctx context.Context, omitted Omitted, k int) ([][]interfaces.Edge, bool, error) {
	lists, err := Each(ctx, interfaces.Env{}, r.Matrix, omitted, k)
	return lists, true, err
}

func TestASelectionEqualsWalkingDownAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(10, 30).Draw(t, "n")
		proteins := func(label string) []int32 {
			return append([]int32(nil), rapid.SliceOfN(rapid.Int32Range(0, int32(n-1)), 0, n).Draw(t, label)...)
		}
		s := Selection{
			Top: rapid.IntRange(1, 200).Draw(t, "top"), Each: rapid.IntRange(0, 4).Draw(t, "each"),
			MostPerProtein: rapid.IntRange(0, 4).Draw(t, "most"), Proteins: proteins("asked"), Excluded: proteins("excluded"),
		}
		known, score := synthetic.Interactome(n, 1).Network, func(a, b int32) float64 { return float64((a + 3) * (b + 3) % 17) }
		m := interfaces.PairScores(n, score)
		if rapid.Bool().Draw(t, "ranks itself") {
			m = ranker{m}
		}
		got, err := s.Best(t.Context(), interfaces.Env{Threads: 3}, m, known)
		if want := walk(s, known, score); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

// Scores that favour hubs fill all candidates of a pass with the same few proteins.
func TestACapIsMetOverSeveralPasses(t *testing.T) {
	const n = 600
	known, m := interfaces.NewSparse(n, nil), interfaces.PairScores(n, func(a, b int32) float64 { return -float64(a + b) })
	for _, s := range []Selection{{Top: n, MostPerProtein: 1}, {Each: 1, MostPerProtein: 1}} {
		got, err := s.Best(t.Context(), interfaces.Env{}, m, known)
		if err != nil || len(got) != n/(2-s.Each) || slices.ContainsFunc(got, func(e interfaces.Edge) bool { return e.A^e.B != 1 }) {
			t.Errorf("%+v: %d pairs, %v", s, len(got), err)
		}
	}
}

func TestTopRefusesScoresThatAreNotFinite(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		m := interfaces.PairScores(5, func(a, _ int32) float64 { return map[int32]float64{3: bad}[a] })
		if _, err := Top(t.Context(), interfaces.Env{}, m, Omitted{Known: interfaces.NewSparse(5, nil)}, 1); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

// searcher ranks itself as a search may: it misses the pair (2, 3) until a protein is left out.
type searcher struct{ interfaces.Matrix }

func (s searcher) Top(ctx context.Context, omitted Omitted, k int) ([]interfaces.Edge, bool, error) {
	if len(omitted.Proteins) == 0 {
		omitted.Known = interfaces.NewSparse(s.Size(), []interfaces.Edge{{Pair: interfaces.Pair{A: 2, B: 3}, Weight: 1}})
	}
	return ranker(s).Top(ctx, omitted, k)
}

func TestAPairThatOnlyALaterPassFindsTakesItsPlace(t *testing.T) {
	const n = 600
	score := func(a, b int32) float64 {
		if a/2 == 1 && b/2 == 1 {
			return 1
		}
		if a/2 == 1 || b/2 == 1 {
			return -2 * n
		}
		return -float64(a + b)
	}
	got, err := Selection{Top: n, MostPerProtein: 1}.Best(t.Context(), interfaces.Env{}, searcher{interfaces.PairScores(n, score)}, interfaces.NewSparse(n, nil))
	if err != nil || len(got) != n/2 || got[0].Pair != (interfaces.Pair{A: 2, B: 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTheRowsOfExcludedProteinsAreNotScoredIfTheyAreMost(t *testing.T) {
	const n, kept = 12, 3
	m := ranker{interfaces.PairScores(n, func(a, b int32) float64 {
		if min(a, b) >= kept {
			t.Errorf("the pair (%d, %d) was scored", a, b)
		}
		return 1
	})}
	got, err := Selection{Each: 1, Excluded: everyProtein(n)[kept:]}.Best(t.Context(), interfaces.Env{}, m, interfaces.NewSparse(n, nil))
	if err != nil || len(got) != kept {
		t.Errorf("got %v, %v", got, err)
	}
}

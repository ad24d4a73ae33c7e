package sets

import (
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"pgregory.net/rapid"
)

const universe = 100

func draw(t *rapid.T) []int32 {
	size := rapid.SampledFrom([]int{0, 1, 3, 20, 90}).Draw(t, "size")
	return slices.Sorted(slices.Values(rapid.Permutation(All(universe)).Draw(t, "order")[:size]))
}

func TestOperationsAgreeWithMembership(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := draw(t), draw(t)
		where := func(holds func(inA, inB bool) bool) []int32 {
			return slices.DeleteFunc(All(universe), func(x int32) bool { return !holds(slices.Contains(a, x), slices.Contains(b, x)) })
		}
		var matched []int32
		Match(a, b, func(i, j int) { matched = append(matched, a[i], b[j]) })
		both := where(func(inA, inB bool) bool { return inA && inB })
		if !slices.Equal(slices.Compact(matched), both) || !slices.Equal(Intersection(a, b), both) {
			t.Errorf("intersection of %v and %v", a, b)
		}
		if !slices.Equal(Union(a, b), where(func(inA, inB bool) bool { return inA || inB })) {
			t.Errorf("union of %v and %v", a, b)
		}
		if !slices.Equal(Difference(a, b), where(func(inA, inB bool) bool { return inA && !inB })) {
			t.Errorf("difference of %v and %v", a, b)
		}
	})
}

func TestIndexFindsEveryMeeting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		index, stored := NewIndex(universe), [][]int32{draw(t), draw(t), draw(t)}
		for _, set := range stored {
			index.Add(set)
		}
		stored[1] = draw(t)
		index.Replace(1, stored[1])
		for range 2 {
			query, shared := draw(t), make([]int, len(stored))
			least := rapid.IntRange(1, 8).Draw(t, "least")
			for _, m := range index.Sharing(query, least) {
				shared[m.ID] += m.Shared
			}
			for id, set := range stored {
				if want := len(Intersection(set, query)); want >= least && shared[id] != want || want < least && shared[id] > 0 {
					t.Errorf("%v shares %d with %v", set, shared[id], query)
				}
			}
		}
	})
}

// ranked scores the words 9, 8, 7 and so on, and returns them worst first.
func ranked(words string) (complexes []interfaces.Complex) {
	for i, word := range strings.Fields(words) {
		complexes = append(complexes, interfaces.Complex{Members: graphtest.Set(word), Score: float64(9 - i)})
	}
	slices.Reverse(complexes)
	return complexes
}

func TestFilters(t *testing.T) {
	half := Redundancy{Proteins: 26, Overlap: Jaccard, Above: 0.5}
	thinned, _ := half.Thin(t.Context(), ranked("abcd abce abc bcef"))
	merged, _ := half.Merge(t.Context(), ranked("abcd abce cde xyz"), func(better, worse interfaces.Complex) (interfaces.Complex, error) {
		return interfaces.Complex{Members: Union(better.Members, worse.Members), Score: better.Score}, nil
	})
	for want, got := range map[string][]interfaces.Complex{
		"abc:9 abd:6":   Distinct(ranked("abc ab abc abd"), 3),
		"abc:9 cde:7":   WithoutSharedPairs(ranked("abc bcd cde")),
		"abcd:9 bcef:6": thinned, // bcef is only like abce, which was dropped
		"abcde:9 xyz:6": merged,  // cde is only like the union
	} {
		if graphtest.Text(got) != want {
			t.Errorf("got %s, want %s", graphtest.Text(got), want)
		}
	}
}

func TestUniteFollowsChains(t *testing.T) {
	set := graphtest.Set
	got, err := Redundancy{26, Affinity, 0.5}.Unite(t.Context(), [][]int32{set("abcd"), set("cdef"), set("afx"), set("bcde")})
	if want := [][]int32{set("abcdef"), set("afx")}; err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, %v", got, err)
	}
}

package shortlist

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAListIsTheHeadOfAStableSort(t *testing.T) {
	var list List
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.OneOf(rapid.Float32(), rapid.SampledFrom([]float32{-1, 0, 1}))
		values, size := rapid.SliceOfN(value, 0, 200).Draw(t, "values"), rapid.IntRange(1, 20).Draw(t, "size")
		least := value.Draw(t, "least")
		list.ResetFrom(size, least)
		var want []int32
		for id, value := range values {
			list.Offer(int32(id), value)
			if value >= least {
				want = append(want, int32(id))
			}
		}
		slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(values[b], values[a]) })
		same := func(item Item, id int32) bool { return item.ID() == id && item.Value() == values[id] }
		if got := list.Ranked(); !slices.EqualFunc(got, want[:min(size, len(want))], same) {
			t.Fatalf("got %x, want the first %d of %v", got, size, want)
		}
	})
}

package cocomplex

import (
	"reflect"
	"testing"
)

func TestBaitsDivideOnlyComplexesThatShareSubunits(t *testing.T) {
	// 3, 4 and 5 are common to both complexes.
	whole, left, right := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8}, []int32{0, 1, 2, 3, 4, 5}, []int32{3, 4, 5, 6, 7, 8}
	for name, c := range map[string]struct{ pulled, want [][]int32 }{
		"baits of each, and a common one": {[][]int32{0: left, 3: whole, 6: right, 7: {3, 4, 5, 7, 8}, 8: nil}, [][]int32{left, right}},
		"a single rival":                  {[][]int32{0: left, 8: right}, [][]int32{whole}},
		"a bait that finds the other":     {[][]int32{0: left, 7: {0, 3, 4, 5, 6, 7, 8}, 8: right}, [][]int32{whole}},
		"baits that miss much":            {[][]int32{0: {0, 3, 4, 5}, 7: right, 8: right}, [][]int32{whole}},
	} {
		if got := divide(whole, c.pulled, 3); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

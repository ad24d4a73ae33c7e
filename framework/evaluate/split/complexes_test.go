package split_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
)

func drawComplexes(t *rapid.T) []interfaces.Complex {
	members := rapid.SliceOfNDistinct(rapid.Int32Range(0, 60), 3, 6, rapid.ID)
	var complexes []interfaces.Complex
	for _, m := range rapid.SliceOfN(members, 0, 40).Draw(t, "complexes") {
		complexes = append(complexes, interfaces.Complex{Members: slices.Sorted(slices.Values(m))})
	}
	return complexes
}

func TestRandomComplexFoldsAreEven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		complexes := drawComplexes(t)
		folds := split.RandomComplexFolds(complexes, 5, interfaces.Env{}.Rand(0))
		for k := range 5 {
			train, test := folds.Cut(complexes, k)
			if extra := len(test) - len(complexes)/5; extra < 0 || extra > 1 || len(train)+len(test) != len(complexes) {
				t.Fatalf("fold %d cuts %d complexes into %d and %d", k, len(complexes), len(train), len(test))
			}
		}
	})
}

func TestGroupedComplexFoldsHoldOutNoMatchOfATrainingComplex(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		complexes := drawComplexes(t)
		folds := split.GroupedComplexFolds(complexes, 5, interfaces.Env{}.Rand(0))
		_, groups := metrics.ComplexGroups(complexes)
		for k := range 5 {
			train, test := folds.Cut(complexes, k)
			if k < groups && len(test) == 0 {
				t.Fatalf("fold %d is empty although there are %d groups", k, groups)
			}
			index := metrics.NewComplexIndex(train)
			for _, c := range test {
				if best, _ := index.BestMatch(c.Members); best.Matches() {
					t.Fatalf("%v is held out and matches %v", c.Members, train[best.Complex].Members)
				}
			}
		}
	})
}

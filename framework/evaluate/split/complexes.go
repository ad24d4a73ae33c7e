package split

import (
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// ComplexFolds holds the fold of each complex, numbered from 0.
type ComplexFolds []int

// RandomComplexFolds deals the complexes into k folds whose sizes differ by at
// most one. Near-copies of a complex end up on both sides.
func RandomComplexFolds(complexes []interfaces.Complex, k int, rng *rand.Rand) ComplexFolds {
	folds := rng.Perm(len(complexes))
	for i := range folds {
		folds[i] %= k
	}
	return folds
}

// GroupedComplexFolds deals the complexes into k folds so that two that match
// each other share a fold. Groups go, largest first, to the smallest fold. With
// fewer than k [metrics.ComplexGroups] the last folds stay empty.
func GroupedComplexFolds(complexes []interfaces.Complex, k int, rng *rand.Rand) ComplexFolds {
	group, groups := metrics.ComplexGroups(complexes)
	size := make([]int, groups)
	for _, g := range group {
		size[g]++
	}
	order := rng.Perm(groups)
	slices.SortStableFunc(order, func(a, b int) int { return size[b] - size[a] })
	load, foldOfGroup := make([]int, k), make([]int, groups)
	for _, g := range order {
		foldOfGroup[g] = slices.Index(load, slices.Min(load))
		load[foldOfGroup[g]] += size[g]
	}
	folds := make(ComplexFolds, len(complexes))
	for i, g := range group {
		folds[i] = foldOfGroup[g]
	}
	return folds
}

// Cut returns the complexes outside fold k and those in it.
func (f ComplexFolds) Cut(complexes []interfaces.Complex, k int) (train, test []interfaces.Complex) {
	for i, c := range complexes {
		if f[i] == k {
			test = append(test, c)
		} else {
			train = append(train, c)
		}
	}
	return train, test
}

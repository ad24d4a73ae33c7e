package metrics

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	copiedJaccard = 0.9 // above it, the paper takes a prediction for a training complex
	pooledJaccard = 0.6 // above it, the paper keeps only the better of two predictions
)

// PoolRuns joins the runs as Wang et al. (2022) do, where run k was trained on
// the references outside fold k. It drops copies of a run's training complexes,
// and then thins overlapping predictions, best score first. [PlainComplexes] of
// the result is the protocol "paper", which leaks: most references match one in
// another fold.
func PoolRuns(runs [][]interfaces.Complex, references []interfaces.Complex, fold []int) []interfaces.Complex {
	index := NewComplexIndex(references)
	var pool []interfaces.Complex
	for k, run := range runs {
		copied := func(o Overlap) bool { return fold[o.Complex] != k && o.Jaccard > copiedJaccard }
		for _, c := range run {
			if !slices.ContainsFunc(index.Overlaps(c.Members), copied) {
				pool = append(pool, c)
			}
		}
	}
	slices.SortFunc(pool, func(a, b interfaces.Complex) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), slices.Compare(a.Members, b.Members))
	})
	return thin(pool)
}

// thin keeps each complex that no earlier kept one resembles.
func thin(pool []interfaces.Complex) (kept []interfaces.Complex) {
	holding := map[int32][]int{}
	for _, c := range pool {
		// A set that resembles c lacks few of its members, so it holds one of the
		// rarest. Skipping the others keeps a hub from making this quadratic.
		byRarity := slices.SortedFunc(slices.Values(c.Members), func(a, b int32) int { return len(holding[a]) - len(holding[b]) })
		rarest := byRarity[:len(byRarity)-int(pooledJaccard*float64(len(byRarity)))]
		resembles := func(other int) bool { return jaccard(c.Members, kept[other].Members) > pooledJaccard }
		if slices.ContainsFunc(rarest, func(protein int32) bool { return slices.ContainsFunc(holding[protein], resembles) }) {
			continue
		}
		for _, protein := range c.Members {
			holding[protein] = append(holding[protein], len(kept))
		}
		kept = append(kept, c)
	}
	return kept
}

func jaccard(a, b []int32) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

package leak

import (
	"fmt"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// The AUROC from which an input of each shape is refused; docs/leaks.md has what real files reach.
const (
	vectorsLimit    = 0.8
	similarityLimit = 0.7
	tableLimit      = 0.9
	complexesLimit  = 0.98 // for any shape
	termsLimit      = 0.95
)

// A view is one way in which a method could score pairs by an input.
type view struct {
	name string
	// score returns a value for each pair of each case.
	score func([]contrast) [][]float64
}

func byPair(name string, score func(interfaces.Pair) float64) view {
	return view{name, func(cases []contrast) [][]float64 {
		scores := make([][]float64, len(cases))
		for i, pairs := range cases {
			for _, pair := range pairs {
				scores[i] = append(scores[i], score(pair))
			}
		}
		return scores
	}}
}

func viewsOf(data *interfaces.Dataset, in interfaces.Input, whole *interfaces.Sparse) (views []view, limit float64) {
	switch {
	case in.OfNetwork():
	case data.Pairs[in] != nil:
		score := func(p interfaces.Pair) float64 { return data.Pairs[in].At(p.A, p.B) }
		return []view{byPair("its score", score), throughPartners("its score", score, whole)}, similarityLimit
	case data.Tables[in] != nil:
		return tableViews(data.Tables[in]), tableLimit
	case data.Terms[in] != nil:
		return []view{termView(data.Terms[in])}, termsLimit
	case in == interfaces.Elution: // an assay of interactions itself, as a table may be
		return vectorViews(data.Vectors[in], whole), tableLimit
	case data.Vectors[in] != nil:
		return vectorViews(data.Vectors[in], whole), vectorsLimit
	}
	return nil, 0
}

// tableViews read each column both ways, since a low value may be the good one. A gap comes last.
func tableViews(table *interfaces.PairTable) []view {
	views := []view{byPair("being listed", func(p interfaces.Pair) float64 {
		start, end := table.Find(p.Sorted())
		return float64(end - start)
	})}
	for _, column := range table.Columns {
		for _, sign := range []float64{1, -1} {
			views = append(views, byPair(fmt.Sprintf("the column %q", column.Name), func(p interfaces.Pair) float64 {
				start, end := table.Find(p.Sorted())
				best := math.Inf(-1)
				for _, value := range column.Values[start:end] {
					if sign*float64(value) > best {
						best = sign * float64(value)
					}
				}
				return best
			}))
		}
	}
	return views
}

func termView(sets *interfaces.TermSets) view {
	proteins := make([]float64, len(sets.Terms))
	for _, terms := range sets.Direct {
		for _, term := range terms {
			proteins[term]++
		}
	}
	return byPair("the rarest shared term", func(p interfaces.Pair) (rarity float64) {
		for _, term := range sets.Direct[p.A] {
			if _, shared := slices.BinarySearch(sets.Direct[p.B], term); shared {
				rarity = max(rarity, 1/proteins[term])
			}
		}
		return rarity
	})
}

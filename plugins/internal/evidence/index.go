package evidence

import (
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A TermIndex holds weighted terms by protein, and proteins by term.
type TermIndex struct {
	Of      [][]int32 // each protein's terms
	Holders [][]int32 // each term's proteins; none for a term of no weight
	Weight  []float64 // by term
	Total   []float64 // by protein: the weight of its terms
}

func indexTerms(of [][]int32, weight func(holders int) float64) *TermIndex {
	count := 0
	for _, own := range of {
		if len(own) > 0 {
			count = max(count, int(slices.Max(own))+1)
		}
	}
	t := &TermIndex{of, sets.Holders(of, count), make([]float64, count), make([]float64, len(of))}
	for term, holders := range t.Holders {
		if len(holders) > 0 {
			t.Weight[term] = weight(len(holders))
		}
		if t.Weight[term] == 0 {
			t.Holders[term] = nil
		}
		for _, protein := range t.Holders[term] {
			t.Total[protein] += t.Weight[term]
		}
	}
	return t
}

// Aspects names the three parts of GO.
var Aspects = [...]string{"process", "function", "component"}

// SpecificTerms are the GO terms that tell proteins apart, narrowest first. A term's
// weight is its information content, from 0 if all proteins have it to 1.
type SpecificTerms struct {
	*TermIndex
	Terms  []interfaces.Term
	Aspect []uint8 // by term: its place in [Aspects]
}

// NewSpecificTerms leaves out the terms of one protein, the very broad ones, and
// those that only repeat another's proteins, as an ancestor often does. Without GO
// there are none.
func NewSpecificTerms(data *interfaces.Dataset) *SpecificTerms {
	// A term of over a tenth of the proteins is broad, unless a complex could be as large.
	const broadShare, largeComplex = 0.1, 60
	s, n := &SpecificTerms{}, len(data.Proteins)
	var kept [][]int32
	if given := data.Terms[interfaces.GO]; given != nil {
		holders, order, seen := sets.Holders(given.Propagated, len(given.Terms)), sets.All(len(given.Terms)), map[string]bool{}
		slices.SortStableFunc(order, func(a, b int32) int { return len(holders[a]) - len(holders[b]) })
		for _, id := range order {
			term, size := given.Terms[id], len(holders[id])
			if size < 2 || size > max(int(broadShare*float64(n)), largeComplex) {
				continue
			}
			if key := term.Aspect + sets.Key(holders[id]); !seen[key] {
				seen[key], kept = true, append(kept, holders[id])
				s.Terms, s.Aspect = append(s.Terms, term), append(s.Aspect, uint8(max(0, strings.Index("PFC", term.Aspect))))
			}
		}
	}
	s.TermIndex = indexTerms(sets.Holders(kept, n), func(holders int) float64 { return 1 - math.Log(float64(holders))/math.Log(float64(n+1)) })
	return s
}

package cocomplex

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const aspects = 3 // process, function and component

// annotations are the GO terms that tell proteins apart, numbered from the most
// specific. Without GO every list is empty, and so every feature of it is 0.
type annotations struct {
	terms []term
	of    [][]int32          // by protein
	total [][aspects]float64 // each protein's summed information
}

type term struct {
	interfaces.Term
	holders     []int32
	aspect      int
	information float64 // from 0 for a term that all proteins have, to 1
}

func newAnnotations(data *interfaces.Dataset) *annotations {
	n := len(data.Proteins)
	a := &annotations{of: make([][]int32, n), total: make([][aspects]float64, n)}
	if !data.Has(interfaces.GO) {
		return a
	}
	a.terms = informativeTerms(data.Terms[interfaces.GO])
	for id, t := range a.terms {
		for _, protein := range t.holders {
			a.of[protein] = append(a.of[protein], int32(id))
			a.total[protein][t.aspect] += t.information
		}
	}
	return a
}

// informativeTerms leaves out the terms of one protein, the very broad ones, and
// those that only repeat another's proteins, as an ancestor often does.
func informativeTerms(given *interfaces.TermSets) []term {
	terms, n := make([]term, len(given.Terms)), len(given.Propagated)
	for id, holders := range sets.Holders(given.Propagated, len(terms)) {
		t := &terms[id]
		t.holders = holders
		t.Term, t.aspect = given.Terms[id], max(0, strings.Index("PFC", given.Terms[id].Aspect))
		t.information = 1 - math.Log(float64(len(t.holders)))/math.Log(float64(n+1))
	}
	broadest := max(n/10, largestSet)
	terms = slices.DeleteFunc(terms, func(t term) bool { return len(t.holders) < 2 || len(t.holders) > broadest })
	slices.SortStableFunc(terms, func(a, b term) int { return len(a.holders) - len(b.holders) })
	seen := map[string]bool{}
	return slices.DeleteFunc(terms, func(t term) bool {
		key := t.Aspect + sets.Key(t.holders)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// A likeness compares the terms of two proteins.
type likeness struct {
	specific [aspects]float64 // the information of the most specific shared term (Resnik)
	shared   [aspects]float64 // the share of their information that they have in common
	overall  float64          // the same over all aspects
	rare     float64          // Σ 1/holders over the shared terms, which many other terms do not dilute
}

func (a *annotations) compare(u, v int32) (l likeness) {
	sets.Match(a.of[u], a.of[v], func(i, _ int) {
		t := &a.terms[a.of[u][i]]
		l.specific[t.aspect] = max(l.specific[t.aspect], t.information)
		l.shared[t.aspect] += t.information
		l.rare += 1 / float64(len(t.holders))
	})
	l.overall = cosine(floats.Sum(l.shared[:]), a.information(u), a.information(v))
	for k := range aspects {
		l.shared[k] = cosine(l.shared[k], a.total[u][k], a.total[v][k])
	}
	return l
}

// information says how well a protein is annotated.
func (a *annotations) information(v int32) float64 { return floats.Sum(a.total[v][:]) }

// count tallies, for each term, the members that have it.
func (a *annotations) count(members []int32, hits *tally) {
	for _, v := range members {
		for _, id := range a.of[v] {
			hits.add(id, 1)
		}
	}
}

func cosine(product, squaresA, squaresB float64) float64 {
	return ratio(product, math.Sqrt(squaresA*squaresB))
}

func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

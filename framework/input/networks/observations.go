package networks

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/interfaces"
)

// StudyColumn is the labelled column of [Network.Studies].
const StudyColumn = "study"

// observations are what rows say beside their pair: who was the bait, which
// study reported it, or that the two do not interact.
type observations struct {
	baits, negatives []interfaces.Pair // of nodes; A is the bait
	reports          []report
	studies          pairtable.Labels
}

// A report is one study's mention of a pair.
type report struct {
	interfaces.Pair
	study int32
}

// A numbering gives each node's position among a network's proteins, or [unused].
type numbering []int32

const unused = -1

// pair renumbers a pair of nodes, and reports whether it joins two proteins.
func (n numbering) pair(nodes interfaces.Pair) (interfaces.Pair, bool) {
	pair := interfaces.Pair{A: n[nodes.A], B: n[nodes.B]}
	return pair, pair.A != unused && pair.B != unused && pair.A != pair.B
}

func sortedPairs(pairs []interfaces.Pair) []interfaces.Pair {
	slices.SortFunc(pairs, interfaces.Pair.Compare)
	return slices.Compact(pairs)
}

// baitTable returns the bait-prey pairs of the graph's interactions, or nil.
func (o *observations) baitTable(position numbering, graph *interfaces.Sparse) *interfaces.PairTable {
	var pairs []interfaces.Pair
	for _, nodes := range o.baits {
		if pair, ok := position.pair(nodes); ok && graph.Has(pair.A, pair.B) {
			pairs = append(pairs, pair)
		}
	}
	if pairs == nil {
		return nil
	}
	return &interfaces.PairTable{Pairs: sortedPairs(pairs)}
}

// studyTable returns the studies behind the graph's interactions, or nil. They
// are numbered by name, so that the order of the rows changes nothing.
func (o *observations) studyTable(position numbering, graph *interfaces.Sparse) *interfaces.PairTable {
	kept, isCited := o.reports[:0], make([]bool, len(o.studies.Texts))
	for _, r := range o.reports {
		if pair, ok := position.pair(r.Pair); ok && graph.Has(pair.A, pair.B) {
			kept, isCited[r.study] = append(kept, report{pair.Sorted(), r.study}), true
		}
	}
	if len(kept) == 0 {
		return nil
	}
	column, rank := interfaces.PairColumn{Name: StudyColumn}, make([]int32, len(o.studies.Texts))
	for _, name := range slices.Sorted(slices.Values(o.studies.Texts)) {
		if study := int(o.studies.Of(name)); isCited[study] {
			rank[study], column.Labels = int32(len(column.Labels)), append(column.Labels, name)
		}
	}
	slices.SortFunc(kept, func(a, b report) int { return cmp.Or(a.Compare(b.Pair), cmp.Compare(rank[a.study], rank[b.study])) })
	var pairs []interfaces.Pair
	for _, r := range slices.Compact(kept) {
		pairs, column.Values = append(pairs, r.Pair), append(column.Values, float32(rank[r.study]))
	}
	return &interfaces.PairTable{Pairs: pairs, Columns: []interfaces.PairColumn{column}}
}

// negativePairs returns the distinct negative examples that are no interaction of the graph.
func (o *observations) negativePairs(position numbering, graph *interfaces.Sparse) []interfaces.Pair {
	var pairs []interfaces.Pair
	for _, nodes := range o.negatives {
		if pair, ok := position.pair(nodes); ok && !graph.Has(pair.A, pair.B) {
			pairs = append(pairs, pair.Sorted())
		}
	}
	return sortedPairs(pairs)
}

package metrics

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// HeldOut is what a ranking of links is judged by. The candidates are the pairs of
// two Candidate proteins that are in neither Train nor Reserved; those in Test are positive.
type HeldOut struct {
	Train, Test *interfaces.Sparse
	// Reserved, which may be nil, holds the interactions that are kept for validation.
	Reserved  *interfaces.Sparse
	Candidate []bool
	// Unseen, which may be nil, marks the proteins that were hidden. A candidate
	// pair has at least LeastUnseen of them.
	Unseen      []bool
	LeastUnseen int
	// Classes are the kinds of pair that are also judged apart.
	Classes []Class
	// Degree is each protein's number of partners in the whole network.
	Degree []int
	// Negatives, if not nil, take the place of the candidates that are not in Test.
	Negatives []Negative
}

// A Negative is a listed pair that is taken not to interact.
type Negative struct {
	interfaces.Pair
	// Of is the test interaction, with A < B, whose own negative it is. It is the
	// zero Pair where all test interactions share the negatives.
	Of interfaces.Pair
}

// A Class is a set of candidate pairs.
type Class string

// The classes. The last three are C1, C2 and C3 of Park and Marcotte (2012).
const (
	AllPairs  Class = "all"
	BothSeen  Class = "both_seen"
	OneUnseen Class = "one_unseen"
	TwoUnseen Class = "two_unseen"
)

// ByUnseen gives the class of the pairs with so many unseen proteins.
var ByUnseen = [3]Class{BothSeen, OneUnseen, TwoUnseen}

// Suffix returns what the names of the class's columns end in.
func (c Class) Suffix() string {
	if c == AllPairs {
		return ""
	}
	return "_" + string(c)
}

// UnseenIn counts the pair's unseen proteins.
func (h HeldOut) UnseenIn(pair interfaces.Pair) int { return h.Group(pair.A) + h.Group(pair.B) }

// Group is 1 for an unseen protein and 0 for any other.
func (h HeldOut) Group(protein int32) int {
	if h.Unseen != nil && h.Unseen[protein] {
		return 1
	}
	return 0
}

// Groups returns the candidate proteins, in order, by their [HeldOut.Group].
func (h HeldOut) Groups() (groups [2][]int32) {
	for p, candidate := range h.Candidate {
		if g := h.Group(int32(p)); candidate {
			groups[g] = append(groups[g], int32(p))
		}
	}
	return groups
}

func (h HeldOut) mostUnseen() int {
	if h.Unseen == nil {
		return 0
	}
	return 2
}

// OwnNegatives reports whether each test interaction is ranked against negatives of its own.
func (h HeldOut) OwnNegatives() bool {
	return len(h.Negatives) > 0 && h.Negatives[0].Of != interfaces.Pair{}
}

// interactions returns the networks, with no pair in common, whose edges are no negatives.
func (h HeldOut) interactions() []*interfaces.Sparse {
	if h.Reserved == nil {
		return []*interfaces.Sparse{h.Train, h.Test}
	}
	return []*interfaces.Sparse{h.Train, h.Test, h.Reserved}
}

func (h HeldOut) inRange(pair interfaces.Pair) bool {
	return pair.A != pair.B && h.Candidate[pair.A] && h.Candidate[pair.B] && h.UnseenIn(pair) >= h.LeastUnseen
}

// CanBeNegative reports whether the pair is a candidate that is not in Test.
func (h HeldOut) CanBeNegative(pair interfaces.Pair) bool {
	return h.inRange(pair) && !slices.ContainsFunc(h.interactions(), func(edges *interfaces.Sparse) bool { return edges.Has(pair.A, pair.B) })
}

// CountNegatives returns the number of pairs for which [HeldOut.CanBeNegative] holds.
func (h HeldOut) CountNegatives() (count int64) {
	groups := h.Groups()
	seen, unseen := int64(len(groups[0])), int64(len(groups[1]))
	for _, pairs := range []int64{seen * (seen - 1) / 2, seen * unseen, unseen * (unseen - 1) / 2}[h.LeastUnseen:] {
		count += pairs
	}
	for _, edges := range h.interactions() {
		for e := range edges.Edges() {
			if h.inRange(e.Pair) {
				count--
			}
		}
	}
	return count
}

package split

import (
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// baitInputs are the tables in which a row's first protein is a bait.
var baitInputs = []interfaces.Input{interfaces.Baits, interfaces.Purifications}

// leastBaits lets a tenth of them be several.
const leastBaits = 30

// SourceOf returns the data's network, with its baits if it knows them.
func SourceOf(data *interfaces.Dataset) Source {
	for _, in := range baitInputs {
		if data.Tables[in] != nil {
			return Source{Network: data.Network, Baits: data.Tables[in]}
		}
	}
	return Source{Network: data.Network}
}

// IsScreen reports whether most interactions were seen by a known bait, of which there are many.
func (s Source) IsScreen() bool { return s.KnownBaits() >= leastBaits }

// KnownBaits returns the number of baits, or 0 unless they saw most of the interactions.
func (s Source) KnownBaits() int {
	if s.Baits == nil {
		return 0
	}
	observed, isBait := s.observed(everybody)
	if 2*observed.EdgeCount() <= s.Network.EdgeCount() {
		return 0
	}
	return len(slices.DeleteFunc(isBait, func(is bool) bool { return !is }))
}

// observed returns the interactions that some of the baits saw, and which of those baits saw any.
func (s Source) observed(by func(bait int32) bool) (interactions *interfaces.Sparse, isBait []bool) {
	var edges []interfaces.Edge
	isBait = make([]bool, s.Network.Size())
	for _, row := range s.Baits.Pairs {
		if by(row.A) && s.Network.Has(row.A, row.B) {
			edges, isBait[row.A] = append(edges, interfaces.Edge{Pair: row}), true
		}
	}
	return interfaces.NewSparse(len(isBait), edges), isBait
}

func holdOutBaits(s Source, share float64, rng *rand.Rand) *Links {
	_, isBait := s.observed(everybody)
	return s.HideBaits(draw(len(isBait), share, rng, func(p int) bool { return isBait[p] }))
}

// HideBaits tests on what only the hidden baits saw. Those experiments tested
// the pairs with a hidden bait, so no other pair is a negative.
func (s Source) HideBaits(hidden []bool) *Links {
	observed, _ := s.observed(everybody)
	stillSeen, _ := s.observed(func(bait int32) bool { return !hidden[bait] })
	train, test := partition(s.Network, func(pair interfaces.Pair) bool {
		return observed.Has(pair.A, pair.B) && !stillSeen.Has(pair.A, pair.B)
	})
	links := newLinks(len(hidden), train, test)
	links.leaveOutIsolated(nobody)
	links.TestUnseen(hidden, 1)
	links.hiddenBaits = hidden
	return links
}

// withoutBaits drops the experiments of the hidden baits. A control has no bait.
func withoutBaits(table *interfaces.PairTable, hidden []bool) *interfaces.PairTable {
	control := table.Column("control")
	return table.Filter(func(row int) bool { return !hidden[table.Pairs[row].A] || control != nil && control.Values[row] == 1 })
}

package cocomplex

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// separate replaces each set that is two complexes with common subunits by both. Scores of
// pairs cannot tell that from one complex, but a bait of each brings down only its own.
func (s *search) separate(ranked []interfaces.Complex) (separated []interfaces.Complex) {
	table := s.data.Tables[interfaces.Purifications]
	if table == nil {
		return ranked
	}
	pulled, seen := preysByBait(table, s.network.Size()), map[string]bool{}
	for _, c := range ranked {
		for _, part := range divide(c.Members, pulled, s.MinSize) {
			if key := sets.Key(part); !seen[key] {
				seen[key], separated = true, append(separated, interfaces.Complex{Members: part, Score: c.Score})
			}
		}
	}
	return separated
}

// preysByBait returns each bait with all its preys, sorted, and nil for other proteins.
func preysByBait(purifications *interfaces.PairTable, n int) [][]int32 {
	pulled := make([][]int32, n)
	for _, pair := range purifications.Pairs {
		if pair.A != pair.B { // else it is a control's row
			pulled[pair.A] = append(pulled[pair.A], pair.B)
		}
	}
	for bait, preys := range pulled {
		if preys != nil {
			preys = append(preys, int32(bait))
			slices.Sort(preys)
			pulled[bait] = slices.Compact(preys)
		}
	}
	return pulled
}

// divide returns two overlapping parts of a set, or else the set whole. One is what a bait among
// the members brings down, and the other what its rivals do. Of several such divisions
// it takes that whose smaller part has the most members of its own.
func divide(members []int32, pulled [][]int32, minSize int) [][]int32 {
	const (
		// Pull-downs miss much, so fewer proteins in common, or in one part alone, may be chance.
		fewestMembers = 3
		// The parts hold this share of the set between them, or the baits have just missed much of it.
		nearlyAll = 0.9
	)
	found := make([][]int32, len(members))
	for i, bait := range members {
		found[i] = sets.Intersection(members, pulled[bait])
	}
	parts, mostOwn := [][]int32{members}, fewestMembers-1
	for bait, part := range found {
		if len(part) < minSize {
			continue
		}
		other := foundByRivals(members, found, bait)
		shared := len(sets.Intersection(part, other))
		own, held := min(len(part), len(other))-shared, len(part)+len(other)-shared
		if own > mostOwn && shared >= fewestMembers && len(other) >= minSize && float64(held) >= nearlyAll*float64(len(members)) {
			parts, mostOwn = [][]int32{part, other}, own
		}
	}
	return parts
}

// foundByRivals returns a bait's rivals, the baits that neither find it nor are found
// by it, with the members that most of them find. A single rival is not believed.
func foundByRivals(members []int32, found [][]int32, bait int) (part []int32) {
	const fewestFound = 3 // members, itself included; a bait that finds fewer has failed
	rivals, votes := []int32(nil), map[int32]int{}
	for i, theirs := range found {
		if len(theirs) >= fewestFound && !sets.Contains(found[bait], members[i]) && !sets.Contains(theirs, members[bait]) {
			rivals = append(rivals, members[i])
			for _, v := range theirs {
				votes[v]++
			}
		}
	}
	if len(rivals) <= 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(members), func(v int32) bool { return 2*votes[v] <= len(rivals) && !sets.Contains(rivals, v) })
}

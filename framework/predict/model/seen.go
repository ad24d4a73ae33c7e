package model

import (
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// Seen is what a model was fitted on, by name, so that an evaluation can tell
// whether it has seen its test.
type Seen struct {
	proteins  []string
	pairs     []interfaces.Pair
	complexes [][]int32
}

// NewSeen records the interactions and the known complexes of the data.
func NewSeen(data *interfaces.Dataset) Seen {
	s := Seen{proteins: data.Proteins}
	for edge := range data.Network.Edges() {
		s.pairs = append(s.pairs, edge.Pair)
	}
	for _, c := range data.Complexes {
		s.complexes = append(s.complexes, c.Members)
	}
	return s
}

// state has one number for each pair, A·n + B among n proteins.
func (s Seen) state() interfaces.State {
	var pairs, sizes, members []float64
	for _, pair := range s.pairs {
		pairs = append(pairs, float64(int(pair.A)*len(s.proteins)+int(pair.B)))
	}
	for _, set := range s.complexes {
		sizes = append(sizes, float64(len(set)))
		for _, member := range set {
			members = append(members, float64(member))
		}
	}
	return interfaces.State{"proteins": {Texts: s.proteins}, "pairs": {Numbers: pairs}, "sizes": {Numbers: sizes}, "members": {Numbers: members}}
}

func seenFrom(state interfaces.State) (s Seen, sound bool) {
	s.proteins = state["proteins"].Texts
	n, members := len(s.proteins), state["members"].Numbers
	below := func(limit int, numbers ...float64) bool {
		return !slices.ContainsFunc(numbers, func(x float64) bool { return !(x >= 0 && x < float64(limit)) })
	}
	if !below(n*n, state["pairs"].Numbers...) || !below(n, members...) {
		return s, false
	}
	for _, number := range state["pairs"].Numbers {
		s.pairs = append(s.pairs, interfaces.Pair{A: int32(int(number) / n), B: int32(int(number) % n)})
	}
	for _, size := range state["sizes"].Numbers {
		if !below(len(members)+1, size) {
			return s, false
		}
		set := make([]int32, int(size))
		for i := range set {
			set[i] = int32(members[i])
		}
		s.complexes, members = append(s.complexes, set), members[len(set):]
	}
	return s, true
}

// A Finder returns the protein of an evaluation that a name stands for.
type Finder func(name string) (protein int32, found bool)

// among returns where each protein is in other data, or -1.
func (s Seen) among(find Finder) []int32 {
	places := slices.Repeat([]int32{-1}, len(s.proteins))
	for i, name := range s.proteins {
		if protein, found := find(name); found {
			places[i] = protein
		}
	}
	return places
}

// Interactions returns how many of the test's interactions were seen. Whole is the
// network before the split: if that has just the degrees of the one that was seen,
// it is the same under other names, and all of the test that lies in it was seen.
func (s Seen) Interactions(find Finder, whole, test *interfaces.Sparse) (count int) {
	if s.hasDegreesOf(whole) {
		for edge := range test.Edges() {
			if whole.Has(edge.A, edge.B) {
				count++
			}
		}
		return count
	}
	places := s.among(find)
	for _, pair := range s.pairs {
		if a, b := places[pair.A], places[pair.B]; a >= 0 && b >= 0 && test.Has(a, b) {
			count++
		}
	}
	return count
}

// IsAbout reports whether the data's network is the one that was seen, give or take a tenth.
func (s Seen) IsAbout(data *interfaces.Dataset) bool {
	const leastShare = 0.9
	return float64(s.Interactions(data.Index, data.Network, data.Network)) >= leastShare*float64(max(len(s.pairs), data.Network.EdgeCount()))
}

func (s Seen) hasDegreesOf(network *interfaces.Sparse) bool {
	if len(s.pairs) != network.EdgeCount() {
		return false
	}
	n := max(len(s.proteins), network.Size())
	mine, theirs := make([]int, n), make([]int, n)
	for _, pair := range s.pairs {
		mine[pair.A]++
		mine[pair.B]++
	}
	for p := range network.Size() {
		theirs[p] = network.Degree(int32(p))
	}
	slices.Sort(mine)
	slices.Sort(theirs)
	return slices.Equal(mine, theirs)
}

// Complexes returns how many of the test's complexes match one that was seen.
func (s Seen) Complexes(find Finder, test []interfaces.Complex) (count int) {
	places := s.among(find)
	var index metrics.ComplexIndex
	for _, set := range s.complexes {
		var members []int32
		for _, member := range set {
			if places[member] >= 0 {
				members = append(members, places[member])
			}
		}
		index.Add(members)
	}
	for _, c := range test {
		if best, _ := index.BestMatch(c.Members); best.Matches() {
			count++
		}
	}
	return count
}

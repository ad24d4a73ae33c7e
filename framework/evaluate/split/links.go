// Package split decides what a method is shown and what it is tested on: it
// hides interactions of a network, and deals known complexes into folds.
package split

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// Links is a network cut into training and test interactions.
type Links struct {
	metrics.HeldOut
	LeftOut LeftOut
	// Valid, if not nil, has the same training network and is for choosing settings.
	Valid *Links

	hiddenBaits []bool
}

// Shown returns what a method may see of the data that was split.
func (l *Links) Shown(data *interfaces.Dataset) *interfaces.Dataset {
	shown := data.WithNetwork(l.Train)
	if l.Valid != nil {
		shown = l.Valid.Shown(data)
	}
	for _, in := range baitInputs {
		if table := shown.Tables[in]; table != nil && l.hiddenBaits != nil {
			shown.Tables[in] = withoutBaits(table, l.hiddenBaits)
		}
	}
	return shown
}

// LeftOut counts what a split kept out of the test.
type LeftOut struct {
	// Proteins had no training interaction left. Such a protein is in the list
	// only because it has a test interaction, and a model would learn that.
	Proteins int
	// Edges are the test interactions of those proteins.
	Edges int
	// Overlap counts the interactions that a list to hold out took from the network.
	Overlap int
	// Known counts the interactions of a later release that the network already held.
	Known int
	// Other counts the test interactions of a kind that is not tested.
	Other int
}

// Notes describes the counts that are not zero, one line each.
func (l LeftOut) Notes() []string {
	var notes []string
	if l.Proteins > 0 {
		notes = append(notes, fmt.Sprintf("left out of the test: %d proteins without a training interaction, and their %d test interactions", l.Proteins, l.Edges))
	}
	if l.Overlap > 0 {
		notes = append(notes, fmt.Sprintf("the test file is read as a list to hold out, since it is a small part of the network: %d interactions leave training", l.Overlap))
	}
	if l.Known > 0 {
		notes = append(notes, fmt.Sprintf("the test file is read as a later release: the %d interactions that the network has too stay in training, and are not scored", l.Known))
	}
	if l.Other > 0 {
		notes = append(notes, fmt.Sprintf("neither trained nor tested on: %d interactions of a protein from training, since the test is of unseen proteins", l.Other))
	}
	return notes
}

// Of returns the split that tests on the list as it is, with every protein a candidate.
func Of(train *interfaces.Sparse, list List) *Links {
	links := newLinks(train.Size(), slices.Collect(train.Edges()), without(list.graph(train.Size()), train))
	links.Negatives = list.Negatives
	return links
}

func newLinks(n int, train, test []interfaces.Edge) *Links {
	links := &Links{HeldOut: metrics.HeldOut{
		Train:     interfaces.NewSparse(n, train),
		Test:      interfaces.NewSparse(n, test),
		Candidate: slices.Repeat([]bool{true}, n),
		Degree:    make([]int, n),
	}}
	for p := range int32(n) {
		links.Degree[p] = links.Train.Degree(p) + links.Test.Degree(p)
	}
	return links
}

// leaveOutIsolated removes from the test the proteins that have no training
// interaction and are not exempt.
func (l *Links) leaveOutIsolated(exempt func(protein int32) bool) {
	for p := range l.Candidate {
		if l.Candidate[p] && l.Train.Degree(int32(p)) == 0 && !exempt(int32(p)) {
			l.Candidate[p] = false
			l.LeftOut.Proteins++
		}
	}
	l.LeftOut.Edges += l.keepTested(func(pair interfaces.Pair) bool { return l.Candidate[pair.A] && l.Candidate[pair.B] })
}

// keepTested narrows the test, and returns the number of interactions that it loses.
func (l *Links) keepTested(keep func(interfaces.Pair) bool) int {
	kept, lost := partition(l.Test, func(pair interfaces.Pair) bool { return !keep(pair) })
	l.Test = interfaces.NewSparse(l.Test.Size(), kept)
	return len(lost)
}

// TestUnseen narrows the candidates to the pairs with at least so many unseen proteins.
func (l *Links) TestUnseen(unseen []bool, least int, classes ...metrics.Class) {
	l.Unseen, l.LeastUnseen, l.Classes = unseen, least, classes
	l.LeftOut.Other += l.keepTested(func(pair interfaces.Pair) bool { return l.UnseenIn(pair) >= least })
}

func partition(network *interfaces.Sparse, hidden func(interfaces.Pair) bool) (train, test []interfaces.Edge) {
	for e := range network.Edges() {
		if hidden(e.Pair) {
			test = append(test, e)
		} else {
			train = append(train, e)
		}
	}
	return train, test
}

func nobody(int32) bool    { return false }
func everybody(int32) bool { return true }

func holdOutEdges(s Source, share float64, rng *rand.Rand) *Links {
	return holdOutRange(s.Network, 0, portion(share, s.Network.EdgeCount()), rng)
}

// holdOutRange tests on a stretch of the shuffled edges.
func holdOutRange(network *interfaces.Sparse, start, end int, rng *rand.Rand) *Links {
	links := cutRange(network, start, end, rng)
	links.leaveOutIsolated(nobody)
	return links
}

func cutRange(network *interfaces.Sparse, start, end int, rng *rand.Rand) *Links {
	edges := slices.Collect(network.Edges())
	shuffle(edges, rng)
	return newLinks(network.Size(), slices.Concat(edges[:start], edges[end:]), edges[start:end])
}

// thin is Algorithm 1 of Huang, Liao and Wu (2018), as inferred from their counts.
func thin(s Source, alpha float64, rng *rand.Rand) *Links {
	network := s.Network
	var train, test, unplaced []interfaces.Edge
	visited := make([]bool, network.Size())
	for _, protein := range rng.Perm(network.Size()) {
		a := int32(protein)
		visited[a], unplaced = true, unplaced[:0]
		for k, b := range network.Neighbors(a) {
			if !visited[b] {
				unplaced = append(unplaced, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: network.Weights(a)[k]})
			}
		}
		shuffle(unplaced, rng)
		kept := portion(alpha, len(unplaced))
		train, test = append(train, unplaced[:kept]...), append(test, unplaced[kept:]...)
	}
	return newLinks(network.Size(), train, test)
}

// portion is ⌊share·count⌋, where 0.29 of 100 is 29 despite rounding.
func portion(share float64, count int) int { return int(share*float64(count) + 1e-9) }

func shuffle[T any](items []T, rng *rand.Rand) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

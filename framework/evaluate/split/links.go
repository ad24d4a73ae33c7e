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
	return notes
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
		if l.Train.Degree(int32(p)) == 0 && !exempt(int32(p)) {
			l.Candidate[p] = false
			l.LeftOut.Proteins++
		}
	}
	kept := slices.DeleteFunc(slices.Collect(l.Test.Edges()), func(e interfaces.Edge) bool {
		return !l.Candidate[e.A] || !l.Candidate[e.B]
	})
	l.LeftOut.Edges = l.Test.EdgeCount() - len(kept)
	l.Test = interfaces.NewSparse(l.Test.Size(), kept)
}

func holdOutEdges(network *interfaces.Sparse, share float64, rng *rand.Rand) *Links {
	edges := slices.Collect(network.Edges())
	shuffle(edges, rng)
	held := portion(share, len(edges))
	links := newLinks(network.Size(), edges[held:], edges[:held])
	links.leaveOutIsolated(func(int32) bool { return false })
	return links
}

// thin is Algorithm 1 of Huang, Liao and Wu (2018), as inferred from their counts.
func thin(network *interfaces.Sparse, alpha float64, rng *rand.Rand) *Links {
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

func holdOutProteins(network *interfaces.Sparse, share float64, rng *rand.Rand) *Links {
	connected := slices.DeleteFunc(rng.Perm(network.Size()), func(p int) bool { return network.Degree(int32(p)) == 0 })
	unseen := make([]bool, network.Size())
	for _, p := range connected[:portion(share, len(connected))] {
		unseen[p] = true
	}
	var train, test []interfaces.Edge
	for e := range network.Edges() {
		if unseen[e.A] || unseen[e.B] {
			test = append(test, e)
		} else {
			train = append(train, e)
		}
	}
	links := newLinks(network.Size(), train, test)
	links.Unseen = unseen
	links.leaveOutIsolated(func(p int32) bool { return unseen[p] })
	return links
}

// portion is ⌊share·count⌋, where 0.29 of 100 is 29 despite rounding.
func portion(share float64, count int) int { return int(share*float64(count) + 1e-9) }

func shuffle(edges []interfaces.Edge, rng *rand.Rand) {
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
}

package stack

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// The streams of the seed, apart from the classifier's. Those of the rounds come last.
const (
	foldStream = 1000 + iota
	leafStream
	roundStreams
)

// A round hides one fold of the edges, and one fold of the leaves.
type round struct {
	fold  int
	folds []uint8 // of each edge
	// unseen marks the proteins of one partner whose edge is hidden on purpose.
	// They teach the model to rank a protein by its side data alone.
	unseen []bool
}

// planRounds returns as many rounds as it takes to hide enough edges, or every edge once.
func (s *Stack) planRounds(network *interfaces.Sparse) []round {
	edges := network.EdgeCount()
	dealt := make([]uint8, edges)
	for place, edge := range s.Rand(foldStream).Perm(edges) {
		dealt[edge] = uint8(place % s.Folds)
	}
	rounds := make([]round, min(s.Folds, (s.Examples*s.Folds-1)/max(edges, 1)+1))
	for i := range rounds {
		rounds[i] = round{i, dealt, make([]bool, network.Size())}
	}
	return rounds
}

// dealLeaves gives each round its unseen proteins.
func (s *Stack) dealLeaves(rounds []round, network *interfaces.Sparse) {
	for place, x := range s.Rand(leafStream).Perm(network.Size()) {
		if fold := place % s.Folds; fold < len(rounds) && network.Degree(int32(x)) == 1 {
			rounds[fold].unseen[x] = true
		}
	}
}

func (r round) split(network *interfaces.Sparse) (visible *interfaces.Sparse, hidden []interfaces.Pair) {
	kept, place := make([]interfaces.Edge, 0, len(r.folds)), 0
	for e := range network.Edges() {
		if r.folds[place] == uint8(r.fold) || r.unseen[e.A] || r.unseen[e.B] {
			hidden = append(hidden, e.Pair)
		} else {
			kept = append(kept, e)
		}
		place++
	}
	return interfaces.NewSparse(network.Size(), kept), hidden
}

// giveaway returns, for each unseen protein, the log of how many more hidden
// edges it has than a protein of one visible partner. As an offset, that keeps
// the model from learning that isolated proteins are about to interact.
func (r round) giveaway(visible *interfaces.Sparse, hidden []interfaces.Pair) []float64 {
	type count struct{ proteins, edges float64 }
	unseen, leaves, others := count{1, 1}, count{1, 1}, count{}
	kind := func(x int32) *count {
		switch {
		case r.unseen[x]:
			return &unseen
		case visible.Degree(x) == 1:
			return &leaves
		}
		return &others
	}
	for x := range int32(visible.Size()) {
		kind(x).proteins++
	}
	for _, pair := range hidden {
		kind(pair.A).edges++
		kind(pair.B).edges++
	}
	offsets := make([]float64, visible.Size())
	for x := range offsets {
		if r.unseen[x] {
			offsets[x] = math.Log(unseen.edges / unseen.proteins / (leaves.edges / leaves.proteins))
		}
	}
	return offsets
}

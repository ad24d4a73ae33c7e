package stack

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/perceptron"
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

// examples labels the hidden edges and a sample of the pairs that are no edge of
// the whole network. The offsets undo the sampling, so that the model learns the
// odds among all pairs (noise-contrastive estimation, Gutmann and Hyvärinen 2010).
func (s *Stack) examples(ctx context.Context, r round, t *table, whole *interfaces.Sparse, hidden []interfaces.Pair) (perceptron.Examples, error) {
	// A protein that happens to be left isolated gives away that it has a hidden edge.
	stranded := func(x int32) bool { return t.network.Degree(x) == 0 && !r.unseen[x] }
	leftOut := func(p interfaces.Pair) bool { return stranded(p.A) || stranded(p.B) }
	hidden = slices.DeleteFunc(hidden, leftOut)
	giveaway, rng := r.giveaway(t.network, hidden), s.Rand(roundStreams+r.fold)
	hidden = sample(hidden, s.Examples, rng)

	noise := drawNoise(t, r.unseen, s.Negatives*len(hidden), rng)
	negatives := slices.DeleteFunc(noise.pairs, func(p interfaces.Pair) bool { return p.A == p.B || whole.Has(p.A, p.B) || leftOut(p) })
	pairs, places := byHub(t.network, append(negatives, hidden...))
	e := perceptron.Examples{Width: t.width(), Rows: make([]float32, len(pairs)*t.width())}
	if err := t.fill(ctx, pairs, e.Rows); err != nil {
		return e, err
	}
	for i, pair := range pairs {
		row := e.Rows[i*e.Width:][:e.Width]
		offset := t.prior(row, pair) - math.Log(noise.density(row, pair)) + giveaway[pair.A] + giveaway[pair.B]
		e.Positive, e.Offsets = append(e.Positive, int(places[i]) >= len(negatives)), append(e.Offsets, float32(offset))
	}
	return e, nil
}

// giveaway returns, for each unseen protein, the log of how many more hidden
// edges it has than a protein of one visible partner. As an offset, that keeps
// the model from learning that isolated proteins are about to interact.
func (r round) giveaway(visible *interfaces.Sparse, hidden []interfaces.Pair) []float64 {
	type tally struct{ proteins, edges float64 }
	unseen, leaves, others := tally{1, 1}, tally{1, 1}, tally{}
	kind := func(x int32) *tally {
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

// sample returns at most count of the pairs, which it reorders.
func sample(pairs []interfaces.Pair, count int, rng *rand.Rand) []interfaces.Pair {
	rng.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return pairs[:min(len(pairs), count)]
}

// byHub turns each pair's better-connected protein to the front and groups the
// pairs by it. It also returns the place that each came from.
func byHub(network *interfaces.Sparse, pairs []interfaces.Pair) (ordered []interfaces.Pair, places []int32) {
	for _, fan := range paths.Fans(network, pairs) {
		for _, y := range fan.Targets {
			ordered = append(ordered, interfaces.Pair{A: fan.Source, B: y})
		}
		places = append(places, fan.Places...)
	}
	return ordered, places
}

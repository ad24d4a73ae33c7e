package stack

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/perceptron"
)

// A round hides one fold of the edges.
type round struct {
	fold  int
	folds []uint8 // of each edge
}

// planRounds deals the edges into folds, and returns as many rounds as it takes
// to hide the wanted number of edges, or every edge once.
func planRounds(edges, folds, wanted int, rng *rand.Rand) []round {
	dealt := make([]uint8, edges)
	for place, edge := range rng.Perm(edges) {
		dealt[edge] = uint8(place % folds)
	}
	rounds := make([]round, min(folds, (wanted*folds-1)/max(edges, 1)+1))
	for i := range rounds {
		rounds[i] = round{i, dealt}
	}
	return rounds
}

func (r round) split(network *interfaces.Sparse) (visible *interfaces.Sparse, hidden []interfaces.Pair) {
	kept, place := make([]interfaces.Edge, 0, len(r.folds)), 0
	for e := range network.Edges() {
		if r.folds[place] == uint8(r.fold) {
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
func (s *Stack) examples(ctx context.Context, t *table, whole *interfaces.Sparse, hidden []interfaces.Pair, rng *rand.Rand) (perceptron.Examples, error) {
	// A protein that hiding has isolated would give away that it has a hidden edge.
	stranded := func(p interfaces.Pair) bool { return t.network.Degree(p.A) == 0 || t.network.Degree(p.B) == 0 }
	hidden = slices.DeleteFunc(hidden, stranded)
	rng.Shuffle(len(hidden), func(i, j int) { hidden[i], hidden[j] = hidden[j], hidden[i] })
	hidden = hidden[:min(len(hidden), s.Examples)]

	noise := drawNoise(t, s.Negatives*len(hidden), rng)
	negatives := slices.DeleteFunc(noise.pairs, func(p interfaces.Pair) bool { return p.A == p.B || whole.Has(p.A, p.B) || stranded(p) })
	pairs, places := byHub(t.network, append(negatives, hidden...))
	e := perceptron.Examples{Width: t.width(), Rows: make([]float32, len(pairs)*t.width())}
	if err := t.fill(ctx, pairs, e.Rows); err != nil {
		return e, err
	}
	for i, pair := range pairs {
		row := e.Rows[i*e.Width:][:e.Width]
		e.Positive = append(e.Positive, int(places[i]) >= len(negatives))
		e.Offsets = append(e.Offsets, float32(t.prior(row, pair)-math.Log(noise.density(row, pair))))
	}
	return e, nil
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

// noise is pairs drawn partly by degree, and partly along the walks that lead to
// pairs which are hard to tell from interactions.
type noise struct {
	pairs   []interfaces.Pair
	byPower []float64 // a pair is drawn by degree with the product of its two values as its share
	byWalk  []columnShare
}

type columnShare struct {
	column int
	share  float64
}

func drawNoise(t *table, count int, rng *rand.Rand) noise {
	const degreeShare = 0.35
	n := noise{byPower: paths.ByDegree(t.network, func(k float64) float64 { return math.Pow(k, 0.6) })}
	byDegree := int(math.Ceil(degreeShare * float64(count)))
	ends, total := drawProteins(n.byPower, 2*byDegree, rng)
	for pair := range slices.Chunk(ends, 2) {
		n.pairs = append(n.pairs, interfaces.Pair{A: pair[0], B: pair[1]})
	}
	floats.Scale(math.Sqrt(2*float64(byDegree)/float64(count))/total, n.byPower)

	byWalk := (count - byDegree) / len(t.hard)
	for _, j := range t.hard {
		pairs, total := t.columns[j].(walkScores).draw(byWalk, rng)
		if n.pairs = append(n.pairs, pairs...); len(pairs) > 0 {
			share := float64(byWalk) / float64(count) / total
			n.byWalk = append(n.byWalk, columnShare{j, share}, columnShare{t.mirror[j], share})
		}
	}
	return n
}

// density returns the chance that one draw gives the pair, either way round.
func (n noise) density(row []float32, pair interfaces.Pair) float64 {
	sum := n.byPower[pair.A] * n.byPower[pair.B]
	for _, each := range n.byWalk {
		sum += each.share * float64(row[each.column])
	}
	return sum
}

// drawProteins draws in proportion to the weights and returns their sum, or nothing if that is zero.
func drawProteins(weights []float64, count int, rng *rand.Rand) (drawn []int32, total float64) {
	if total = floats.Sum(weights); total == 0 {
		return nil, 0
	}
	for table := alias.New(weights); len(drawn) < count; {
		if x := table.Pick(rng.Uint64()); weights[x] > 0 {
			drawn = append(drawn, x)
		}
	}
	return drawn, total
}

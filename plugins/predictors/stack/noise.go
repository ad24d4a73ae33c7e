package stack

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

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

func drawNoise(t *table, unseen []bool, count int, rng *rand.Rand) noise {
	const degreeShare = 0.35
	n := noise{byPower: paths.ByDegree(t.network, func(k float64) float64 { return math.Pow(k, 0.6) })}
	for x, hidden := range unseen {
		if hidden {
			n.byPower[x] = 4 // their edges are all hidden, so they need more pairs to compare with
		}
	}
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

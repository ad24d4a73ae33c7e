package stack

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/alias"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

const (
	// degreeShare of the negatives are drawn by degree, so that every pair has a chance.
	degreeShare = 0.35
	// degreePower lies between drawing proteins evenly, and as often as they interact.
	degreePower = 0.6
	// unseenWeight is that of a protein whose edges are all hidden, which needs more pairs to compare with.
	unseenWeight = 4
)

// negatives are pairs drawn partly by degree, and partly along the kernels' walks
// that lead to pairs which are hard to tell from interactions.
type negatives struct {
	pairs []interfaces.Pair
	// A pair is expected to be drawn by degree as often as the product of its two values.
	byDegree []float64
	byWalk   []walkDraws
}

// walkDraws says how often a pair is expected to be drawn, for each unit at a place in its row.
type walkDraws struct {
	place   int
	perUnit float64
}

func drawNegatives(table *features.Table, unseen []bool, count int, rng *rand.Rand) negatives {
	n := negatives{byDegree: paths.ByDegree(table.Network(), func(k float64) float64 { return math.Pow(k, degreePower) })}
	for x, hidden := range unseen {
		if hidden {
			n.byDegree[x] = unseenWeight
		}
	}
	walks, byDegree := table.HardWalks(), count
	if len(walks) > 0 {
		byDegree = int(math.Ceil(degreeShare * float64(count)))
	}
	ends, total := alias.Draw(n.byDegree, 2*byDegree, rng)
	for pair := range slices.Chunk(ends, 2) {
		n.pairs = append(n.pairs, interfaces.Pair{A: pair[0], B: pair[1]})
	}
	floats.Scale(math.Sqrt(2*float64(byDegree))/total, n.byDegree)

	for _, walk := range walks {
		pairs, total := walk.Draw((count-byDegree)/len(walks), rng)
		if n.pairs = append(n.pairs, pairs...); len(pairs) > 0 {
			perUnit := float64(len(pairs)) / total
			n.byWalk = append(n.byWalk, walkDraws{walk.Forward, perUnit}, walkDraws{walk.Backward, perUnit})
		}
	}
	return n
}

// expected returns how often the pair with the given row is expected to be drawn, either way round.
func (n *negatives) expected(row []float32, pair interfaces.Pair) float64 {
	sum := n.byDegree[pair.A] * n.byDegree[pair.B]
	for _, each := range n.byWalk {
		sum += each.perUnit * float64(row[each.place])
	}
	return sum
}

package stack

import (
	"math"
	"math/rand/v2"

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
)

// negatives are pairs drawn partly by degree, and partly along the kernels' walks
// that lead to pairs which are hard to tell from interactions.
type negatives struct {
	pairs []interfaces.Pair
	// A pair is expected to be drawn by degree as often as the product of its proteins' values in these.
	first, second []float64
	byWalk        []walkDraws
}

// walkDraws says how often a pair is expected to be drawn, for each unit at a place in its row.
type walkDraws struct {
	place   int
	perUnit float64
}

// drawNegatives draws by degree only pairs of the class. The walks may lead to any.
func drawNegatives(table *features.Table, class int, unseen []bool, count int, rng *rand.Rand) negatives {
	// ends returns the chance of each protein to be drawn, and some that are.
	ends := func(isUnseen bool, count int) (chances []float64, drawn []int32) {
		chances = paths.ByDegree(table.Network(), func(k float64) float64 { return math.Pow(k, degreePower) })
		for x := 0; isUnseen && x < len(chances); x++ {
			if chances[x] = 0; unseen[x] {
				chances[x] = 1
			}
		}
		drawn, total := alias.Draw(chances, count, rng)
		floats.Scale(1/total, chances)
		return chances, drawn
	}
	walks, byDegree := table.HardWalks(), count
	if len(walks) > 0 {
		byDegree = int(math.Ceil(degreeShare * float64(count)))
	}
	first, as := ends(class == twoUnseen, byDegree)
	second, bs := ends(class != noneUnseen, byDegree)
	n := negatives{first: first, second: second}
	for i := range min(len(as), len(bs)) {
		n.pairs = append(n.pairs, interfaces.Pair{A: as[i], B: bs[i]})
	}
	floats.Scale(float64(byDegree), n.first)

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
	sum := n.first[pair.A]*n.second[pair.B] + n.first[pair.B]*n.second[pair.A]
	for _, each := range n.byWalk {
		sum += each.perUnit * float64(row[each.place])
	}
	return sum
}

package screen

import (
	"math"
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
)

// TriangleRatio returns how often a path of two steps between two baits joins
// partners, against how often one of three steps does. Paths between hubs count less.
//
// Pull-downs find whole complexes, in which partners share partners, and have a
// ratio of 1 or more. In a binary assay such proteins rather compete (Kovács et al. 2019).
func TriangleRatio(network *interfaces.Sparse, isBait []bool, rng *rand.Rand) float64 {
	// Several percent of the paths join partners, so this gives the ratio to about 0.03.
	const walksPerEdge, mostWalks = 20, 250_000
	// With hardly any edge between baits, this draws the ratio to 1.
	const leastShare = 0.001
	step := func(x int32) int32 { return network.Neighbors(x)[rng.IntN(network.Degree(x))] }
	var two, three closure
	for range min(walksPerEdge*network.EdgeCount(), mostWalks) {
		x := network.Index[rng.IntN(len(network.Index))]
		if !isBait[x] {
			continue
		}
		u := step(x)
		v := step(u)
		y := step(v)
		if v != x && isBait[v] {
			two.add(network, x, v)
		}
		if v != x && y != u && y != x && isBait[y] {
			three.add(network, x, y)
		}
	}
	return (two.share() + leastShare) / (three.share() + leastShare)
}

// A closure weighs some paths, and those of them whose ends are partners.
type closure struct{ paths, closed float64 }

func (c *closure) add(network *interfaces.Sparse, x, y int32) {
	weight := 1 / math.Sqrt(float64(network.Degree(x))*float64(network.Degree(y)))
	if c.paths += weight; network.Has(x, y) {
		c.closed += weight
	}
}

func (c closure) share() float64 {
	if c.paths == 0 {
		return 0
	}
	return c.closed / c.paths
}

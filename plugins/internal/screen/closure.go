package screen

import (
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
)

// TriangleRatio returns how often a path of two steps joins partners, against
// how often one of three steps does. Pairs without a bait are left out.
//
// Pull-downs find whole complexes, in which partners share partners, and have a
// ratio near 1. In a binary assay such proteins rather compete (Kovács et al. 2019).
func TriangleRatio(network *interfaces.Sparse, isBait []bool, rng *rand.Rand) float64 {
	// Several percent of the walks end at a partner, so the ratio is right to about 0.03.
	const walks = 50_000
	if network.EdgeCount() == 0 {
		return 0
	}
	step := func(x int32) int32 { return network.Neighbors(x)[rng.IntN(network.Degree(x))] }
	type count struct{ paths, closed float64 }
	two, three := count{1, 1}, count{1, 1}
	add := func(c *count, x, y int32) {
		if isBait[x] || isBait[y] {
			if c.paths++; network.Has(x, y) {
				c.closed++
			}
		}
	}
	for range walks {
		x := network.Index[rng.IntN(len(network.Index))]
		u := step(x)
		v := step(u)
		if y := step(v); v != x {
			if add(&two, x, v); y != u && y != x {
				add(&three, x, y)
			}
		}
	}
	return two.closed / two.paths / (three.closed / three.paths)
}

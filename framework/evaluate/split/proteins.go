package split

import (
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

func holdOutProteins(s Source, share float64, rng *rand.Rand) *Links {
	unseen := drawProteins(s.Network, share, rng)
	links := hide(s.Network, unseen, func() bool { return false })
	links.TestUnseen(unseen, 1, metrics.OneUnseen, metrics.TwoUnseen)
	return links
}

// holdOutClasses gives all three classes of Park and Marcotte (2012) one training network.
func holdOutClasses(s Source, share float64, rng *rand.Rand) *Links {
	unseen := drawProteins(s.Network, share, rng)
	links := hide(s.Network, unseen, func() bool { return rng.Float64() < share })
	links.TestUnseen(unseen, 0, metrics.ByUnseen[:]...)
	return links
}

// holdOutFamilies tests only pairs of two hidden proteins, as Bernett et al. (2024)
// do: one protein from training would let a model score by its degree.
func holdOutFamilies(s Source, share float64, rng *rand.Rand) *Links {
	members, connected := make([][]int32, s.Network.Size()), 0
	for p, family := range s.Family {
		if s.Network.Degree(int32(p)) > 0 {
			members[family], connected = append(members[family], int32(p)), connected+1
		}
	}
	shuffle(members, rng)
	unseen, room := make([]bool, s.Network.Size()), portion(share, connected)
	for _, family := range members {
		if len(family) > room {
			continue
		}
		for _, p := range family {
			unseen[p] = true
		}
		room -= len(family)
	}
	links := hide(s.Network, unseen, func() bool { return false })
	links.TestUnseen(unseen, 2)
	return links
}

func drawProteins(network *interfaces.Sparse, share float64, rng *rand.Rand) []bool {
	return draw(network.Size(), share, rng, func(p int) bool { return network.Degree(int32(p)) > 0 })
}

// draw marks a share of the eligible proteins.
func draw(n int, share float64, rng *rand.Rand, eligible func(protein int) bool) []bool {
	order := slices.DeleteFunc(rng.Perm(n), func(p int) bool { return !eligible(p) })
	drawn := make([]bool, n)
	for _, p := range order[:portion(share, len(order))] {
		drawn[p] = true
	}
	return drawn
}

// hide tests on every interaction of the unseen proteins, and on another if also says so.
func hide(network *interfaces.Sparse, unseen []bool, also func() bool) *Links {
	train, test := partition(network, func(pair interfaces.Pair) bool { return unseen[pair.A] || unseen[pair.B] || also() })
	links := newLinks(network.Size(), train, test)
	links.leaveOutIsolated(func(p int32) bool { return unseen[p] })
	return links
}

package mps

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// similarities fills reach with J(x, v), for each v from first on.
func similarities(network *interfaces.Sparse, reach *paths.Reach, x, first int32) {
	reach.TwoSteps(network, x, first, nil)
	for _, v := range reach.Proteins {
		reach.Value[v] = paths.Jaccard(network, x, v, reach.Value[v])
	}
}

// raise is *x = max(*x, y) for numbers that are not negative. Those are ordered
// as their bits are, and the maximum of integers needs no care for NaN.
func raise(x *float64, y float64) {
	*x = math.Float64frombits(max(math.Float64bits(*x), math.Float64bits(y)))
}

// hubRows remembers whole rows of J for the proteins where that saves most: a
// row is needed once for each partner. It is nil for the others.
type hubRows []func() []float64

func newHubRows(network *interfaces.Sparse) hubRows {
	const mostValues = 32 << 20 // 256 MB
	n := network.Size()
	saved := make([]int, n)
	var worthKeeping []int32
	for u := range int32(n) {
		// Reading a whole row takes about as long as n/4 steps along paths.
		if saved[u] = (network.Degree(u) - 1) * (paths.Volume(network, network.Neighbors(u)) - n/4); saved[u] > n {
			worthKeeping = append(worthKeeping, u)
		}
	}
	slices.SortFunc(worthKeeping, func(a, b int32) int { return cmp.Compare(saved[b], saved[a]) })
	rows := make(hubRows, n)
	for _, u := range worthKeeping[:min(len(worthKeeping), mostValues/n)] {
		rows[u] = sync.OnceValue(func() []float64 {
			reach := paths.NewReach(n)
			similarities(network, reach, u, 0)
			return reach.Value
		})
	}
	return rows
}

package screen

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func divide(t *testing.T, network *interfaces.Sparse) Division {
	t.Helper()
	division, err := Divide(t.Context(), interfaces.Env{Threads: 2}, network, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	return division
}

func TestThePlantedBaitsAreFoundAgain(t *testing.T) {
	whole := graphtest.Complexes(900, 1).Network
	isBait := func(x int32) bool { return x%3 == 0 }
	seen := slices.DeleteFunc(slices.Collect(whole.Edges()), func(e interfaces.Edge) bool { return !isBait(e.A) && !isBait(e.B) })
	partial := interfaces.NewSparse(whole.Size(), seen)
	division, right := divide(t, partial), 0
	for _, end := range partial.Index {
		if isBait(end) == (division.PreyOnly[end] < 0.5) {
			right++
		}
	}
	if share := float64(right) / float64(len(partial.Index)); share < 0.9 || division.Gain < 0.1 {
		t.Errorf("%.2f of the ends are told right, at a gain of %.3f", share, division.Gain)
	}
	if gain := divide(t, whole).Gain; gain > 0.02 {
		t.Errorf("the whole network has a gain of %.3f", gain)
	}
}

func TestTrianglesTellComplexesFromLocksAndKeys(t *testing.T) {
	const n, size = 240, 8
	var cliques, bicliques []interfaces.Edge
	for a := range int32(n) {
		for b := a + 1; b/size == a/size; b++ {
			edge := interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1}
			if cliques = append(cliques, edge); (a+b)%2 == 1 {
				bicliques = append(bicliques, edge)
			}
		}
	}
	ratio := func(edges []interfaces.Edge) float64 {
		return TriangleRatio(interfaces.NewSparse(n, edges), slices.Repeat([]bool{true}, n), rand.New(rand.NewPCG(1, 2)))
	}
	if complexes, locks := ratio(cliques), ratio(bicliques); complexes != 1 || locks > 0.002 {
		t.Errorf("the ratio is %v for cliques and %v for bicliques, want 1 and 0", complexes, locks)
	}
}

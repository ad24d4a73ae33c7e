package conformance

import (
	"slices"
	"sync"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// smallSize is above the 128 dimensions that embedders commonly ask of a factorisation.
	smallSize = 180
	// largeSize keeps most methods busy for long enough to be cancelled.
	largeSize = 2000
	classes   = 3
)

var (
	connected = sync.OnceValue(func() *interfaces.Dataset { return joined(synthetic.Interactome(smallSize, 1)) })
	large     = sync.OnceValue(func() *interfaces.Dataset { return joined(synthetic.Interactome(largeSize, 1)) })
)

// joined links each protein to the next.
func joined(data *interfaces.Dataset) *interfaces.Dataset {
	edges := slices.Collect(data.Network.Edges())
	for a := range int32(len(data.Proteins) - 1) {
		edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: a + 1}, Weight: 0.5})
	}
	return data.WithNetwork(interfaces.NewSparse(len(data.Proteins), edges))
}

// withIsolated cuts off the first protein, the last, and every tenth between.
func withIsolated() *interfaces.Dataset {
	isolated := func(protein int32) bool { return protein%10 == 0 || protein == smallSize-1 }
	edges := slices.DeleteFunc(slices.Collect(connected().Network.Edges()), func(e interfaces.Edge) bool { return isolated(e.A) || isolated(e.B) })
	return connected().WithNetwork(interfaces.NewSparse(smallSize, edges))
}

// examples labels each vector by which of its first values is the largest.
func examples(data *interfaces.Dataset) (x *interfaces.Vectors, y []int) {
	x = data.Vectors[interfaces.GivenVectors]
	for i := range x.Rows {
		first := x.Row(i)[:classes]
		y = append(y, slices.Index(first, slices.Max(first)))
	}
	return x, y
}

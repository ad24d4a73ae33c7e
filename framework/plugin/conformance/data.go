package conformance

import (
	"maps"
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

// joined links each protein to the next, and adds the inputs that describe the network.
func joined(data *interfaces.Dataset) *interfaces.Dataset {
	edges := slices.Collect(data.Network.Edges())
	for a := range int32(len(data.Proteins) - 1) {
		edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: a + 1}, Weight: 0.5})
	}
	return synthetic.WithEveryInput(data.WithNetwork(interfaces.NewSparse(len(data.Proteins), edges)), 1)
}

// withIsolated cuts off the first protein, the last, and every tenth between.
func withIsolated() *interfaces.Dataset {
	isolated := func(protein int32) bool { return protein%10 == 0 || protein == smallSize-1 }
	edges := slices.DeleteFunc(slices.Collect(connected().Network.Edges()), func(e interfaces.Edge) bool { return isolated(e.A) || isolated(e.B) })
	return connected().WithNetwork(interfaces.NewSparse(smallSize, edges))
}

// withOwnInputs gives each input that a plugin declares a built-in one of its shape.
func withOwnInputs(data *interfaces.Dataset, declared []interfaces.InputKind) *interfaces.Dataset {
	d := *data
	d.Terms, d.Vectors, d.Pairs = maps.Clone(d.Terms), maps.Clone(d.Vectors), maps.Clone(d.Pairs)
	d.Tables, d.Sequences = maps.Clone(d.Tables), maps.Clone(d.Sequences)
	for _, own := range declared {
		switch own.Shape {
		case interfaces.ShapeTerms:
			d.Terms[own.Name] = d.Terms[interfaces.Domains]
		case interfaces.ShapeVectors:
			d.Vectors[own.Name] = d.Vectors[interfaces.GivenVectors]
		case interfaces.ShapeSimilarity:
			d.Pairs[own.Name] = d.Pairs[interfaces.BLAST]
		case interfaces.ShapePairs:
			d.Tables[own.Name] = d.Tables[interfaces.Evidence]
		default:
			d.Sequences[own.Name] = d.Sequences[interfaces.Sequences]
		}
	}
	return &d
}

// examples labels each vector by which of its first values is the largest.
func examples(data *interfaces.Dataset) interfaces.Examples {
	e := interfaces.Examples{X: data.Vectors[interfaces.GivenVectors]}
	for i := range e.X.Rows {
		first := e.X.Row(i)[:classes]
		e.Y = append(e.Y, slices.Index(first, slices.Max(first)))
	}
	return e
}

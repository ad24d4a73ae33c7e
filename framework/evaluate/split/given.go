package split

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A test file is a list to hold out if it lies almost wholly inside the network,
// and is its smaller part. A later release is either mostly new or repeats most of the old one.
const (
	leastShareInside    = 0.9
	mostShareOfTraining = 0.5
)

// Given tests on the listed pairs. Releases are cumulative, so those that the
// network holds stay in training and are not scored, unless the pairs are a list
// to hold out. Every protein is a candidate, unless that takes its last edge.
func Given(network *interfaces.Sparse, test []interfaces.Pair) (*Links, error) {
	var edges []interfaces.Edge
	for _, pair := range test {
		if pair.A != pair.B {
			edges = append(edges, interfaces.Edge{Pair: pair, Weight: 1})
		}
	}
	listed := interfaces.NewSparse(network.Size(), edges)
	rest, fresh := without(network, listed), without(listed, network)
	shared := listed.EdgeCount() - len(fresh)

	var links *Links
	if float64(shared) >= leastShareInside*float64(listed.EdgeCount()) && float64(shared) < mostShareOfTraining*float64(network.EdgeCount()) {
		links = newLinks(network.Size(), rest, edges)
		links.LeftOut.Overlap = shared
		links.leaveOutIsolated(func(p int32) bool { return network.Degree(p) == 0 })
	} else {
		links = newLinks(network.Size(), slices.Collect(network.Edges()), fresh)
		links.LeftOut.Known = shared
	}
	switch {
	case listed.EdgeCount() == 0:
		return nil, interfaces.Invalidf("the test file holds no interaction between two different proteins")
	case links.Test.EdgeCount() > 0:
		return links, nil
	case links.LeftOut.Known > 0:
		return nil, interfaces.Invalidf("the test file adds no interaction to the network, and is too large a part of it to be a list to hold out; " +
			"give the older release as the network, or remove the test interactions from the network file")
	}
	return nil, interfaces.Invalidf("every test interaction is the last one of a protein in the network, so none can be tested; remove them from the network file")
}

// without returns the edges of network that other lacks.
func without(network, other *interfaces.Sparse) []interfaces.Edge {
	return slices.DeleteFunc(slices.Collect(network.Edges()), func(e interfaces.Edge) bool { return other.Has(e.A, e.B) })
}

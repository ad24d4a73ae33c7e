package split

import (
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A test file is a list to hold out if it lies almost wholly inside the network,
// and is its smaller part. A later release is either mostly new or repeats most of the old one.
const (
	leastShareInside    = 0.9
	mostShareOfTraining = 0.5
)

// strayShare is the part of a test on unseen proteins that may be of seen ones
// without making all their pairs, which any method ranks higher, its negatives.
const strayShare = 0.05

// A List is the pairs of a file. Without negatives, all other pairs are.
type List struct {
	Interactions []interfaces.Pair
	Negatives    []metrics.Negative
}

func (l List) graph(n int) *interfaces.Sparse {
	var edges []interfaces.Edge
	for _, pair := range l.Interactions {
		if pair.A != pair.B {
			edges = append(edges, interfaces.Edge{Pair: pair, Weight: 1})
		}
	}
	return interfaces.NewSparse(n, edges)
}

// Given tests on the list. Releases are cumulative, so the interactions that the
// network holds stay in training and are not scored, unless the list is one to
// hold out or has labels. Every protein is a candidate, unless that takes its last edge.
func Given(network *interfaces.Sparse, list List) (*Links, error) {
	listed, labelled := list.graph(network.Size()), list.Negatives != nil
	rest, fresh := without(network, listed), without(listed, network)
	shared := listed.EdgeCount() - len(fresh)
	inside := float64(shared) >= leastShareInside*float64(listed.EdgeCount())

	var links *Links
	if (inside || labelled) && float64(shared) < mostShareOfTraining*float64(network.EdgeCount()) {
		links = newLinks(network.Size(), rest, slices.Collect(listed.Edges()))
		links.LeftOut.Overlap = shared
		links.leaveOutIsolated(func(p int32) bool { return labelled || network.Degree(p) == 0 })
	} else {
		links = newLinks(network.Size(), slices.Collect(network.Edges()), fresh)
		links.LeftOut.Known = shared
	}
	switch {
	case listed.EdgeCount() == 0:
		return nil, interfaces.Invalidf("the file holds no interaction between two different proteins")
	case links.Test.EdgeCount() > 0:
		links.Negatives = list.Negatives
		links.findUnseen()
		return links, nil
	case links.LeftOut.Known > 0:
		return nil, interfaces.Invalidf("the file adds no interaction to the network, and is too large a part of it to be a list to hold out; " +
			"give the older release as the network, or remove the file's interactions from the network")
	}
	return nil, interfaces.Invalidf("each of the file's interactions is the last one of a protein in the network, so none can be tested; remove them from the network")
}

// findUnseen notices a test on proteins without a training interaction, and ranks
// its interactions only against pairs with as many of those.
func (l *Links) findUnseen() {
	unseen := make([]bool, l.Train.Size())
	for p := range unseen {
		unseen[p] = l.Candidate[p] && l.Train.Degree(int32(p)) == 0
	}
	var count [len(metrics.ByUnseen)]int
	for e := range l.Test.Edges() {
		count[metrics.HeldOut{Unseen: unseen}.UnseenIn(e.Pair)]++
	}
	if count[0] == l.Test.EdgeCount() {
		return
	}
	least := 0
	for strays := count[0]; l.Negatives == nil && float64(strays) < strayShare*float64(l.Test.EdgeCount()); strays += count[least] {
		least++
	}
	var classes []metrics.Class
	for i, class := range metrics.ByUnseen {
		if i >= least && count[i] > 0 && count[i] < l.Test.EdgeCount() && least < 2 {
			classes = append(classes, class)
		}
	}
	l.TestUnseen(unseen, least, classes...)
}

// without returns the edges of network that other lacks.
func without(network, other *interfaces.Sparse) []interfaces.Edge {
	rest, _ := partition(network, func(pair interfaces.Pair) bool { return other.Has(pair.A, pair.B) })
	return rest
}

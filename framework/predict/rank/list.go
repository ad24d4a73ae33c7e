package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A List collects pairs, and forgets those that cannot be among the best.
type List struct {
	// Floor is a score that enough of the pairs reach, so a lower one is not worth adding.
	Floor float64
	size  int
	pairs []interfaces.Edge
}

// NewList returns an empty list of the best so many pairs.
func NewList(size int) List { return List{Floor: math.Inf(-1), size: size} }

// Add adds a pair with its score.
func (l *List) Add(pair interfaces.Pair, score float64) {
	if l.pairs = append(l.pairs, interfaces.Edge{Pair: pair, Weight: score}); len(l.pairs)/2 >= l.size {
		l.Best()
	}
}

// Best returns the list's pairs as [First] does.
func (l *List) Best() []interfaces.Edge {
	if l.pairs = First(l.pairs, l.size); len(l.pairs) == l.size && l.size > 0 {
		l.Floor = l.pairs[l.size-1].Weight
	}
	return l.pairs
}

// Merged returns the best k pairs of several lists.
func Merged(k int, lists ...List) []interfaces.Edge {
	var all []interfaces.Edge
	for _, list := range lists {
		all = append(all, list.pairs...)
	}
	return First(all, k)
}

// First sorts the pairs, best first, and returns up to k. Equal scores are in the order of their proteins.
func First(pairs []interfaces.Edge, k int) []interfaces.Edge {
	slices.SortFunc(pairs, bestFirst)
	return pairs[:min(len(pairs), k)]
}

func bestFirst(x, y interfaces.Edge) int {
	if order := cmp.Compare(y.Weight, x.Weight); order != 0 {
		return order
	}
	return x.Compare(y.Pair)
}

// Unzip returns the pairs and their scores apart.
func Unzip(edges []interfaces.Edge) ([]interfaces.Pair, []float64) {
	pairs, scores := make([]interfaces.Pair, len(edges)), make([]float64, len(edges))
	for i, edge := range edges {
		pairs[i], scores[i] = edge.Pair, edge.Weight
	}
	return pairs, scores
}

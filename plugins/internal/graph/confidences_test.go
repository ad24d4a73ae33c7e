package graph_test

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// SciPy's (rankdata(x) - 0.5) / len(x).
func TestQuantilesGiveTiesTheirMeanRank(t *testing.T) {
	if got, want := graph.Quantiles([]float64{7, -1, 7, 3}), []float64{0.75, 0.125, 0.75, 0.375}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAWeakPairKeepsItsConfidenceBesideALargeComplex(t *testing.T) {
	const large = 20
	edges := []interfaces.Edge{{Pair: interfaces.Pair{A: large, B: large + 1}, Weight: 1}, {Pair: interfaces.Pair{A: 0, B: large}, Weight: 1}}
	for a := range int32(large) {
		for b := range a {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: b, B: a}, Weight: 2})
		}
	}
	g := interfaces.NewSparse(large+2, edges)
	faded, mutual := graph.Confidences(g), graph.MutualConfidences(g)
	if faded.At(large, large+1) > 0.01 || mutual.At(large, large+1) < 0.25 || mutual.At(0, large) != faded.At(0, large) {
		t.Errorf("the pair has %v and %v, and its link to the complex %v", faded.At(large, large+1), mutual.At(large, large+1), mutual.At(0, large))
	}
}

package graph_test

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// SciPy's (rankdata(x) - 0.5) / len(x).
func TestQuantilesGiveTiesTheirMeanRank(t *testing.T) {
	if got, want := graph.Quantiles([]float64{7, -1, 7, 3}), []float64{0.75, 0.125, 0.75, 0.375}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

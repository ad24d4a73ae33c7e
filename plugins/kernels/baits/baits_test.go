package baits

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func TestAWorkedExample(t *testing.T) {
	// a finds b, c and d; and b finds d and e.
	data := graphtest.Data("ab ac ad bd be")
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Baits: {
		Pairs: []interfaces.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 0, B: 3}, {A: 1, B: 3}, {A: 1, B: 4}},
	}}
	m, err := Kernel{}.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	described, pairs := interfaces.FeaturesOf(m), []interfaces.Pair{{A: 2, B: 3}, {A: 0, B: 1}, {A: 0, B: 4}}
	got := [][]float64{make([]float64, 3), make([]float64, 3), make([]float64, 3), make([]float64, 3)}
	if err := described.FeatureEntries(t.Context(), pairs, got); err != nil {
		t.Fatal(err)
	}
	for j, want := range [][]float64{{1.0 / 3, 0, 0}, {0, 0.5, 0}, {0, 0, 1 / math.Sqrt2}, {0, 0, 0}} {
		if !floats.EqualApprox(got[j], want, 1e-6) {
			t.Errorf("%s is %v, want %v", described.Features().Pair[j], got[j], want)
		}
	}
	if b := described.Features().ProteinValues.Row(1); !slices.Equal(b, []float32{1, 2, 1}) {
		t.Errorf("b has the node features %v", b)
	}
}

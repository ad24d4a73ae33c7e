package evidence_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/kernels/evidence"
)

func TestAGapIsNoZero(t *testing.T) {
	data := graphtest.Data("ab cd")
	pairs := []interfaces.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 0, B: 3}, {A: 1, B: 2}}
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Evidence: {
		Pairs: pairs, Columns: []interfaces.PairColumn{{Name: "iptm", Values: []float32{0, float32(math.NaN()), 0.9, 0.9}}},
	}}
	m, err := evidence.Kernel{}.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	columns, asked := interfaces.FeaturesOf(m), []interfaces.Pair{{A: 1, B: 0}, {A: 0, B: 2}, {A: 3, B: 0}, {A: 2, B: 3}}
	got := [][]float64{make([]float64, 4), make([]float64, 4), make([]float64, 4)}
	if err := columns.FeatureEntries(t.Context(), asked, got); err != nil || !slices.Equal(columns.Features().Pair, []string{"any.given", "iptm", "iptm.given"}) {
		t.Fatal(columns.Features().Pair, err)
	}
	// Of three values, the 0 has half a value below it, and each 0.9 has two.
	for j, want := range [][]float64{{1, 1, 1, 0}, {math.Log(1.0 / 3), 0, math.Log(2.5 / 1.5), 0}, {1, 0, 1, 0}} {
		if !floats.EqualApprox(got[j], want, 1e-12) {
			t.Errorf("column %d is %v, want %v", j, got[j], want)
		}
	}
	shown, _ := interfaces.Explain(t.Context(), m, asked)
	if values := shown.Values("evidence_iptm").([]float32); values[0] != 0 || !math.IsNaN(float64(values[1])) || values[2] != 0.9 {
		t.Errorf("the evidence is %v", values)
	}
}

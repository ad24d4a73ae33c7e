package interologs_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/kernels/interologs"
)

func TestEachSpeciesCountsOnceWithItsBestOrigin(t *testing.T) {
	data, orthologues := graphtest.Data("bc ad"), []string{"X1", "X2", "Y"}
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Interologs: {
		Pairs: []interfaces.Pair{{A: 0, B: 1}, {A: 0, B: 1}, {A: 0, B: 1}},
		Columns: []interfaces.PairColumn{
			{Name: "weight", Values: []float32{0.25, 0.5, 1}},
			{Name: "source", Values: []float32{0, 0, 1}, Labels: []string{"fly", "worm"}},
			{Name: "from_a", Values: []float32{0, 1, 0}, Labels: orthologues},
			{Name: "from_b", Values: []float32{2, 2, 2}, Labels: orthologues},
		},
	}}
	m, err := interologs.Kernel{}.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	asked, scores := []interfaces.Pair{{A: 1, B: 0}, {A: 2, B: 3}}, make([]float64, 2)
	if err := m.Entries(t.Context(), asked, scores); err != nil || !slices.Equal(scores, []float64{1.5, 0}) {
		t.Errorf("the scores are %v (error %v)", scores, err)
	}
	shown, _ := interfaces.Explain(t.Context(), m, asked)
	if want := [][]string{{"Y~X1(worm)", "Y~X2(fly)", "Y~X1(fly)"}, nil}; !reflect.DeepEqual(shown.Values("interologs"), want) {
		t.Errorf("the evidence is %q", shown.Values("interologs"))
	}
}

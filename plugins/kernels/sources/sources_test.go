package sources_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/kernels/sources"
)

func TestAPathIsCreditedToTheSourcesOfItsSteps(t *testing.T) {
	data, gap := graphtest.Data("ab bc cd de"), float32(math.NaN())
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Sources: {
		Pairs:   []interfaces.Pair{{A: 0, B: 1}, {A: 1, B: 2}, {A: 2, B: 3}, {A: 3, B: 4}},
		Columns: []interfaces.PairColumn{{Name: "y2h", Values: []float32{1, 1, gap, gap}}, {Name: "apms", Values: []float32{gap, gap, 1, 1}}},
	}}
	m, err := sources.Kernel{}.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	pairs, scores := []interfaces.Pair{{A: 0, B: 2}, {A: 1, B: 3}, {A: 4, B: 1}, {A: 0, B: 4}, {A: 3, B: 2}}, make([]float64, 5)
	// Only a and c share a partner within one source: 1/√(1 + 1) for each.
	if err := m.Entries(t.Context(), pairs, scores); err != nil || !slices.Equal(scores, []float64{0.5, 0, 0, 0, 0}) {
		t.Errorf("the scores are %v (error %v)", scores, err)
	}
	shown, _ := interfaces.Explain(t.Context(), m, pairs)
	if want := [][]string{{"y2h"}, {"y2h", "apms"}, {"apms", "y2h"}, nil, {"apms"}}; !reflect.DeepEqual(shown.Values("sources"), want) {
		t.Errorf("the evidence is %q", shown.Values("sources"))
	}
}

package gohocn

import (
	"math"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

func entry(t *testing.T, combine string, data *interfaces.Dataset, a, b int32) float64 {
	t.Helper()
	m, err := (&Kernel{Combine: combine}).Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	value := make([]float64, 1)
	if err := m.Entries(t.Context(), []interfaces.Pair{{A: a, B: b}}, value); err != nil {
		t.Fatal(err)
	}
	return value[0]
}

// The triangle 0-1-2 with the tail 2-3 has J(0,1) = 1/3 and J(0,2) = J(1,2) = 1/4.
func TestWorkedExample(t *testing.T) {
	plain := &interfaces.Dataset{Network: interfaces.NewSparse(4, []interfaces.Edge{
		{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 0.5}, {Pair: interfaces.Pair{A: 0, B: 2}, Weight: 1},
		{Pair: interfaces.Pair{A: 1, B: 2}, Weight: 1}, {Pair: interfaces.Pair{A: 2, B: 3}, Weight: 1.5},
	})}
	annotated := *plain
	annotated.Terms = map[interfaces.Input]*interfaces.TermSets{
		interfaces.GO: {Terms: make([]interfaces.Term, 3), Direct: [][]int32{{0, 1}, {0, 1}, {0, 2}, {0, 2}}},
	}
	hocn, sim := (1.0/3+1.0/16)/2, 2*math.Ln2
	for _, test := range []struct {
		name, combine string
		data          *interfaces.Dataset
		a, b          int32
		want          float64
	}{
		{"the file's weight counts without GO", "geometric", plain, 0, 1, hocn * 0.5},
		{"a pair that is no edge", "geometric", plain, 0, 3, 0.25},
		{"geometric mean", "geometric", &annotated, 0, 1, math.Sqrt(sim * hocn)},
		{"the commonest term says nothing", "geometric", &annotated, 0, 2, 0},
		{"no triangle", "geometric", &annotated, 2, 3, 0},
		{"sum", "sum", &annotated, 0, 1, sim + hocn},
		{"the sum needs no triangle", "sum", &annotated, 2, 3, sim},
	} {
		if got := entry(t, test.combine, test.data, test.a, test.b); math.Abs(got-test.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestRowsHoldHOCNOnTheEdgesAndAgreeWithEntries(t *testing.T) {
	const n = 60
	data := synthetic.Interactome(n, 1).Only(nil)
	want, _ := graph.HOCN(t.Context(), interfaces.Env{}, data.Network)
	m, _ := (&Kernel{}).Similarity(t.Context(), data)
	rows := make([]float64, n*n)
	if err := m.Rows(t.Context(), interfaces.Block{End: n}, rows); err != nil {
		t.Fatal(err)
	}
	for at, got := range rows {
		a, b := int32(at/n), int32(at%n)
		if got != entry(t, "geometric", data, a, b) || data.Network.Has(a, b) && math.Abs(got-want.At(a, b)) > 1e-12 {
			t.Fatalf("(%d, %d) = %v", a, b, got)
		}
	}
}

package overlap_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/overlap"
)

func TestAWorkedExample(t *testing.T) {
	// A triangle 0-1-2, with 3 hanging on 0. Proteins 0 and 1 share a process, and 0 and 2 a function.
	var edges []interfaces.Edge
	for _, pair := range []interfaces.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}, {A: 0, B: 3}} {
		edges = append(edges, interfaces.Edge{Pair: pair, Weight: 7})
	}
	terms := &interfaces.TermSets{Terms: []interfaces.Term{{Aspect: "P"}, {Aspect: "F"}}, Propagated: [][]int32{{0, 1}, {0}, {1}, nil}}
	data := &interfaces.Dataset{
		Proteins: make([]string, 4), Network: interfaces.NewSparse(4, edges), Terms: map[interfaces.Input]*interfaces.TermSets{interfaces.GO: terms},
	}
	for kernel, want := range map[interfaces.Kernel]map[string]float64{
		overlap.Overlap{}: {"cosine": 3 / math.Sqrt(4*3), "contained": 1, "common": 1, "allocation": 0.5, "confidence": 1, "high_degree": math.Log(4)},
		overlap.GOOverlap{}: {
			"shared": 1 / math.Sqrt2, "rare": 0.5, "shared_process": 1, "shared_function": 0, "specific_process": 1 - math.Log(2)/math.Log(5),
		},
	} {
		m, err := kernel.Similarity(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		names := interfaces.FeaturesOf(m).Features().Pair
		row := make([]float64, len(names))
		if err := interfaces.FeaturesOf(m).FeatureEntries(t.Context(), []interfaces.Pair{{A: 1, B: 0}}, slices.Collect(slices.Chunk(row, 1))); err != nil {
			t.Fatal(err)
		}
		for name, value := range want {
			if got := row[slices.Index(names, name)]; math.Abs(got-value) > 1e-12 {
				t.Errorf("%s = %v, want %v", name, got, value)
			}
		}
	}
}

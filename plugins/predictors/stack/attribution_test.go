package stack_test

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func TestTheFeaturesThatCountedAreThoseThatKnowSomething(t *testing.T) {
	data := synthetic.Interactome(600, 1).Only([]interfaces.Input{interfaces.GivenVectors, interfaces.Expression})
	rng, noise := env.Rand(2), data.Vectors[interfaces.Expression].Data
	for i := range noise {
		noise[i] = float32(rng.NormFloat64())
	}
	var planted []interfaces.Pair
	for _, c := range synthetic.Interactome(600, 1).Complexes {
		planted = append(planted, interfaces.Pair{A: c.Members[0], B: c.Members[1]})
	}
	links := predict(t, env, data)
	top := must(interfaces.Explain(t.Context(), links, planted)).Values("top_features").([][]string)
	named := map[string]int{}
	for _, kernel := range slices.Concat(top...) {
		named[kernel]++
	}
	if 2*named["precomputed"] < len(planted) || 5*named["expression"] > len(planted) {
		t.Errorf("of %d planted pairs, the kernels are named for %v", len(planted), named)
	}
	if alone := must(interfaces.Explain(t.Context(), links, planted[7:8])).Values("top_features").([][]string); !slices.Equal(alone[0], top[7]) {
		t.Errorf("a pair has %v alone, and %v among others", alone[0], top[7])
	}
}

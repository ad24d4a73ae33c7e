// Package graphtest writes small networks and complexes as text, for tests.
// Proteins are the letters a to z.
package graphtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"pgregory.net/rapid"
)

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// Set returns the proteins of a word such as "abd".
func Set(word string) []int32 {
	var set []int32
	for _, letter := range word {
		set = append(set, letter-'a')
	}
	slices.Sort(set)
	return set
}

// Word is the inverse of [Set].
func Word(set []int32) string {
	word := make([]byte, len(set))
	for i, protein := range set {
		word[i] = alphabet[protein]
	}
	return string(word)
}

// Data returns the network of cliques such as "abc cd:0.5", where a weight may
// follow the colon. Its proteins run from a to the last letter used.
func Data(cliques string) *interfaces.Dataset {
	var edges []interfaces.Edge
	size := int32(0)
	for clique := range strings.FieldsSeq(cliques) {
		word, text, _ := strings.Cut(clique, ":")
		weight, err := strconv.ParseFloat(text, 64)
		if err != nil {
			weight = 1
		}
		members := Set(word)
		for i, a := range members {
			size = max(size, a+1)
			for _, b := range members[:i] {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: weight})
			}
		}
	}
	return &interfaces.Dataset{Proteins: strings.Split(alphabet[:size], ""), Network: interfaces.NewSparse(int(size), edges)}
}

// An Example is what a complex predictor should find in a network.
type Example struct {
	Why     string
	Network string // as [Data] reads it
	Set     string // settings, such as "penalty=0 overlap=0.5"
	Want    string // as [Text] writes it
}

// Check runs the plugin on each example.
func Check(t *testing.T, plugin interfaces.Plugin, examples []Example) {
	t.Helper()
	for _, example := range examples {
		settings := map[string]string{}
		for setting := range strings.FieldsSeq(example.Set) {
			name, value, _ := strings.Cut(setting, "=")
			settings[name] = value
		}
		method, err := plugin.New(interfaces.Env{}, settings, nil)
		if err != nil {
			t.Fatal(err)
		}
		prediction, err := method.(interfaces.Predictor).Predict(t.Context(), Data(example.Network))
		if err != nil {
			t.Fatal(err)
		}
		if got := Text(prediction.Complexes); got != example.Want {
			t.Errorf("%s: got %q, want %q", example.Why, got, example.Want)
		}
	}
}

// Text writes complexes in the form "abc:0.667 de:1".
func Text(complexes []interfaces.Complex) string {
	words := make([]string, len(complexes))
	for i, c := range complexes {
		words[i] = fmt.Sprintf("%s:%.3g", Word(c.Members), c.Score)
	}
	return strings.Join(words, " ")
}

// Random draws a weighted network of up to the given size and of any density.
func Random(t *rapid.T, size int) *interfaces.Sparse {
	n, percent := rapid.IntRange(1, size).Draw(t, "proteins"), rapid.IntRange(0, 10).Draw(t, "density")*10
	rng := interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
	var edges []interfaces.Edge
	for a := range int32(n) {
		for b := range a {
			if rng.IntN(100) < percent {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1 - rng.Float64()})
			}
		}
	}
	return interfaces.NewSparse(n, edges)
}

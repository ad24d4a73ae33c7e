package mcl

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"pgregory.net/rapid"
)

func TestAgreesWithTheMCLProgram(t *testing.T) {
	var fixture struct {
		Proteins int
		Edges    []interfaces.Edge
		Runs     []struct {
			Inflation float64
			Clusters  [][]int32
		}
	}
	text, err := os.ReadFile("testdata/mcl.json")
	if err := errors.Join(err, json.Unmarshal(text, &fixture)); err != nil {
		t.Fatal(err)
	}
	data := &interfaces.Dataset{Network: interfaces.NewSparse(fixture.Proteins, fixture.Edges)}
	for _, run := range fixture.Runs {
		method := MCL{Inflation: run.Inflation, Cutoff: 1e-4, Select: 1100, Recover: 1400, MinSize: 2}
		prediction, err := method.Predict(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		var got [][]int32
		for _, c := range prediction.Complexes {
			got = append(got, c.Members)
		}
		if slices.SortFunc(got, slices.Compare); !slices.EqualFunc(got, run.Clusters, slices.Equal) {
			t.Errorf("at inflation %g got\n%v\nwant\n%v", run.Inflation, got, run.Clusters)
		}
	}
}

func TestWorkedExamples(t *testing.T) {
	graphtest.Check(t, Plugin, []graphtest.Example{
		{Why: "a bridge is cut, although every column starts even", Network: "abcd efgh de", Want: "abcd:0.4 efgh:0.4"},
		{Why: "the scale of the weights does not matter", Network: "abc:1e45 def:1e-45", Want: "abc:0.333 def:5e-91"},
		{Why: "a protein torn between two clusters joins one", Network: "abcd fghi de ef", Want: "fghi:0.4 abcde:0.389"},
	})
}

func TestPruning(t *testing.T) {
	for _, c := range []struct {
		cutoff              float32
		selection, recovery int
		want                int
	}{{0.03, 9, 9, 4}, {0.03, 3, 9, 3}, {0.03, 2, 4, 4}, {0.9, 9, 2, 2}, {0.03, 2, 1, 2}} {
		flow := column{{0, 0.02}, {1, 0.5}, {2, 0.04}, {3, 0.3}, {4, 0.14}}
		if got := newExpander(5).prune(flow, c.cutoff, c.selection, c.recovery); len(got) != c.want {
			t.Errorf("%+v left %v", c, got)
		}
	}
}

func TestLargestAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(1, 9), 1, 40).Draw(t, "values")
		k := rapid.IntRange(1, len(values)).Draw(t, "k")
		var c column
		for row, value := range values {
			c = append(c, entry{int32(row), float32(value)})
		}
		var got []int
		for _, e := range newExpander(0).largest(c[:0], c, k) {
			got = append(got, values[e.row])
		}
		slices.Sort(values)
		if slices.Sort(got); !slices.Equal(got, values[len(values)-k:]) {
			t.Errorf("the %d largest of %v are not %v", k, values, got)
		}
	})
}

func TestThinFlowIsNotLost(t *testing.T) {
	const n = 10_000 // every product is 1e-8
	even := make(column, n)
	for row := range even {
		even[row] = entry{int32(row), 1.0 / n}
	}
	if mass := newExpander(n).expand(slices.Repeat(matrix{even}, n), even, n).mass(); math.Abs(mass-1) > 1e-3 {
		t.Errorf("the mass is %g", mass)
	}
}

// The sample that sets the bar reads every sixteenth row, so heavy rows there mislead it.
func TestExpansionKeepsTheLargestWhateverTheSampleSays(t *testing.T) {
	const n, count = 1000, 80
	for _, period := range []int32{16, 7} {
		var spread column
		for row := range int32(n) {
			spread = append(spread, entry{row, float32(n + row)})
			if row%period == 0 {
				spread[row].value *= 4
			}
		}
		spread = spread.normalized()
		got := newExpander(n).expand(slices.Repeat(matrix{spread}, n), column{{0, 1}}, count)
		for _, e := range newExpander(n).largest(nil, spread, count) {
			if !slices.Contains(got, e) {
				t.Errorf("period %d: %v is lost", period, e)
			}
		}
	}
}

func TestRefusesWhatCannotFit(t *testing.T) {
	method := MCL{Env: interfaces.Env{Memory: 100}, Inflation: 2, Select: 10, Recover: 10}
	if _, err := method.Predict(t.Context(), graphtest.Data("abcdefgh")); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

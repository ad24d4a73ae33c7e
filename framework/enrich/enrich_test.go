package enrich

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
)

func TestStatisticsAgreeWithSciPy(t *testing.T) {
	var fixture struct {
		Tails []struct {
			Population, Marked, Drawn, Count int
			P                                float64
		}
		Raw, Corrected []float64
	}
	text, err := os.ReadFile("testdata/scipy.json")
	if err := errors.Join(err, json.Unmarshal(text, &fixture)); err != nil {
		t.Fatal(err)
	}
	least := 1.0
	for _, c := range fixture.Tails {
		got := math.Exp(hypergeometric{c.Population, c.Marked, c.Drawn}.logUpperTail(c.Count))
		if !(math.Abs(got/c.P-1) < 1e-8) {
			t.Errorf("%+v: got %g", c, got)
		}
		least = min(least, c.P)
	}
	if least > 1e-300 {
		t.Errorf("the fixture only reaches %g", least)
	}
	for i, got := range benjaminiHochberg(fixture.Raw) {
		if !(math.Abs(got/fixture.Corrected[i]-1) < 1e-12) {
			t.Errorf("%g is corrected to %g, want %g", fixture.Raw[i], got, fixture.Corrected[i])
		}
	}
}

func TestTailsStayOrderedWhereTheyUnderflow(t *testing.T) {
	h := hypergeometric{20000, 500, 500}
	if all, most := h.logUpperTail(500), h.logUpperTail(499); !scalar.EqualWithinRel(most-all, math.Log(1+500*19500), 1e-9) {
		t.Errorf("ln p is %g for 500 and %g for 499", all, most)
	}
}

// example has six annotated proteins and G, which is not. A, B and C have a
// process and its parent; A, B, D, E and F have a component.
func example() *interfaces.Dataset {
	return &interfaces.Dataset{
		Proteins: []string{"A", "B", "C", "D", "E", "F", "G"},
		Terms: map[interfaces.Input]*interfaces.TermSets{interfaces.GO: {
			Terms: []interfaces.Term{
				{ID: "GO:1", Name: "parent", Aspect: "P"},
				{ID: "GO:2", Name: "child", Aspect: "P"},
				{ID: "GO:3", Name: "place", Aspect: "C"},
			},
			Direct:     [][]int32{{1, 2}, {1, 2}, {1}, {2}, {2}, {2}, nil},
			Propagated: [][]int32{{0, 1, 2}, {0, 1, 2}, {0, 1}, {2}, {2}, {2}, nil},
		}},
	}
}

func tableOf(t *testing.T, data *interfaces.Dataset, top int, origin Origin) interfaces.Table {
	t.Helper()
	complexes := []interfaces.Complex{{Name: "x", Members: []int32{0, 1, 6}}, {Name: "unknown", Members: []int32{6}}}
	result, err := Test(t.Context(), interfaces.Env{Threads: 2}, data, complexes, top)
	if err != nil {
		t.Fatal(err)
	}
	return result.Table(origin)
}

func expect(t *testing.T, table interfaces.Table, columns map[string]any) {
	t.Helper()
	for name, want := range columns {
		got := table.Values(name)
		same := reflect.DeepEqual(got, want)
		if numbers, ok := got.([]float64); ok {
			same = floats.EqualFunc(numbers, want.([]float64), func(a, b float64) bool {
				return scalar.Same(a, b) || math.Abs(a-b) < 1e-12
			})
		}
		if !same {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestWorkedExample(t *testing.T) {
	// Of the 15 pairs of annotated proteins, 3 share the process and 10 the component.
	expect(t, tableOf(t, example(), 1, WithGO), map[string]any{
		"complex":     []string{"x", "x", "unknown"},
		"name":        []string{"child", "place", ""},
		"p":           []float64{3.0 / 15, 10.0 / 15, math.NaN()},
		"p_corrected": []float64{3.0 / 15 * 3 / 2, 10.0 / 15, math.NaN()},
		"circular":    []bool{true, true, true},
		"count":       []int64{2, 2, 0},
		"annotated":   []int64{2, 2, 0},
		"size":        []int64{3, 3, 1},
		"term_size":   []int64{3, 5, 0},
		"background":  []int64{6, 6, 6},
		"tested":      []int64{3, 3, 0},
		"proteins":    [][]string{{"A", "B"}, {"A", "B"}, {}},
		"match":       nil,
	})
}

func TestAllTermsOfUnknownOrigin(t *testing.T) {
	expect(t, tableOf(t, example(), 0, Unknown), map[string]any{
		"name":     []string{"child", "parent", "place", ""},
		"circular": []float64{math.NaN(), math.NaN(), math.NaN(), math.NaN()},
	})
}

func TestBestMatch(t *testing.T) {
	known := []interfaces.Complex{{Name: "wide", Members: []int32{0, 1, 2, 3, 4}}, {Name: "close", Members: []int32{0, 1, 2}}}
	expect(t, tableOf(t, example().WithComplexes(known), 1, WithoutGO), map[string]any{
		"match":          []string{"close", "close", ""},
		"match_affinity": []float64{4.0 / 9, 4.0 / 9, 0},
		"match_shared":   []int64{2, 2, 0},
	})
}

func TestRefusesWhatCannotBeTested(t *testing.T) {
	blank := example()
	clear(blank.Terms[interfaces.GO].Propagated)
	for name, data := range map[string]*interfaces.Dataset{"no GO": example().Only(nil), "none annotated": blank} {
		if _, err := Test(t.Context(), interfaces.Env{}, data, nil, 1); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

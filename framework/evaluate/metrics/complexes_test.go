package metrics

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

func complexesOf(sets ...[]int32) []interfaces.Complex {
	complexes := make([]interfaces.Complex, len(sets))
	for i, members := range sets {
		complexes[i] = interfaces.Complex{Members: members, Score: -float64(i)}
	}
	return complexes
}

// The fixture comes from python/oracles/complex_metrics.py.
func TestComplexScoresEqualTheDenseOracle(t *testing.T) {
	text, err := os.ReadFile("testdata/complexes.json")
	if err != nil {
		t.Fatal(err)
	}
	var oracle struct {
		References     []interfaces.Complex
		Runs           [][]interfaces.Complex
		Fold           []int
		Plain, HeldOut map[string]float64
	}
	if err := json.Unmarshal(text, &oracle); err != nil {
		t.Fatal(err)
	}
	check := func(protocol string, scores ComplexScores, want map[string]float64) {
		if len(want) == 0 {
			t.Errorf("the fixture lacks %s", protocol)
		}
		for name, value := range want {
			if got := reflect.ValueOf(scores).FieldByName(name).Float(); !(math.Abs(got-value) < 1e-12) {
				t.Errorf("%s %s = %v, want %v", protocol, name, got, value)
			}
		}
	}
	check("plain", PlainComplexes(oracle.Runs[0], oracle.References).Scores(), oracle.Plain)
	check("held out", HeldOutComplexes(oracle.Runs, oracle.References, oracle.Fold).Scores(), oracle.HeldOut)
}

func TestPiecesOfTrainingComplexesEarnNothing(t *testing.T) {
	references := complexesOf([]int32{0, 1, 2, 3, 4, 5, 6, 7}, []int32{0, 1, 8})
	runs := [][]interfaces.Complex{complexesOf([]int32{0, 1, 8}), complexesOf([]int32{0, 1, 2})}
	if got := HeldOutComplexes(runs, references, []int{0, 1}).Scores(); got.F != 0 || got.Predictions != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestEachGroupKeepsItsOwnTally(t *testing.T) {
	references := complexesOf([]int32{0, 1, 2}, []int32{5, 6, 7}, []int32{0, 1, 2, 3})
	run := complexesOf([]int32{0, 1, 2}, []int32{10, 11, 12})
	got := HeldOutComplexes([][]interfaces.Complex{run, run}, references, []int{0, 1, 0})
	want := GroupedTallies{
		Groups: []ComplexTally{
			{References: 2, Found: 2, Right: 1, Paired: 1, Affinity: 1, Members: 7, Covered: 6, Shared: 6, BestShare: 3},
			{References: 1, Members: 3},
		},
		Unmatched: ComplexTally{Wrong: 1},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPoolRunsDropsCopiesAndKeepsTheBetterOfTwo(t *testing.T) {
	references := complexesOf([]int32{0, 1, 2}, []int32{5, 6, 7})
	runs := [][]interfaces.Complex{
		complexesOf([]int32{5, 6, 7}, []int32{0, 1, 2}, []int32{0, 1, 2, 8, 9}),
		complexesOf([]int32{0, 1, 2, 3}),
	}
	var got [][]int32
	for _, c := range PoolRuns(runs, references, []int{0, 1}) {
		got = append(got, c.Members)
	}
	if want := [][]int32{{0, 1, 2, 3}, {0, 1, 2, 8, 9}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThinningEqualsComparingWithEveryKeptComplex(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := complexesOf(rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.Int32Range(0, 11), 1, 10, rapid.ID), 0, 40).Draw(t, "sets")...)
		var want []interfaces.Complex
		for _, c := range pool {
			slices.Sort(c.Members)
			if !slices.ContainsFunc(NewComplexIndex(want).Overlaps(c.Members), func(o Overlap) bool { return o.Jaccard > pooledJaccard }) {
				want = append(want, c)
			}
		}
		if got := thin(pool); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestUndefinedComplexScoresHaveAReason(t *testing.T) {
	some, other := complexesOf([]int32{0, 1, 2}), complexesOf([]int32{3, 4, 5})
	if s := PlainComplexes(nil, some).Scores(); !math.IsNaN(s.Precision) || s.F != 0 || s.Undefined == "" {
		t.Errorf("no prediction: %+v", s)
	}
	if s := PlainComplexes(some, nil).Scores(); !math.IsNaN(s.Recall) || !math.IsNaN(s.F) || s.Undefined == "" {
		t.Errorf("no reference: %+v", s)
	}
	if s := PlainComplexes(some, other).Scores(); !math.IsNaN(s.PPV) || s.Precision != 0 || s.Undefined == "" {
		t.Errorf("no overlap: %+v", s)
	}
	if s := PlainComplexes(some, some).Scores(); s != (ComplexScores{1, 1, 1, 1, 1, 1, 1, 1, 1, ""}) {
		t.Errorf("perfect: %+v", s)
	}
}

func TestBestMatchingEqualsExhaustiveSearch(t *testing.T) {
	const columns = 5
	var search func(offers [][]offer, taken []int) float64
	search = func(offers [][]offer, taken []int) float64 {
		if len(offers) == 0 {
			return 0
		}
		best := search(offers[1:], taken)
		for _, o := range offers[0] {
			if !slices.Contains(taken, o.column) {
				best = max(best, o.gain+search(offers[1:], append(taken, o.column)))
			}
		}
		return best
	}
	rapid.Check(t, func(t *rapid.T) {
		offers := make([][]offer, 6)
		for row := range offers {
			for column := range columns {
				if gain := rapid.IntRange(-4, 8).Draw(t, "gain"); gain > 0 {
					offers[row] = append(offers[row], offer{column, float64(gain)})
				}
			}
		}
		if got, want := floats.Sum(bestMatching(offers, columns)), search(offers, nil); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

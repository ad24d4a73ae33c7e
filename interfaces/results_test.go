package interfaces

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
)

func TestACalibrationIsLinearInLogOddsAndFlatBeyond(t *testing.T) {
	c := &Calibration{Scores: []float64{0, 2, 2, 4}, Probabilities: []float64{0.1, 0.5, 0.5, 0.9}}
	// Midway between the odds 1/9 and 1 lie the odds 1/3.
	for score, want := range map[float64]float64{-1: 0.1, 0: 0.1, 1: 0.25, 2: 0.5, 3: 0.75, math.Inf(1): 0.9} {
		if got := c.Probability(score); math.Abs(got-want) > 1e-12 || c.Check() != nil {
			t.Errorf("%v has the probability %v, want %v", score, got, want)
		}
	}
	for _, unsound := range []Calibration{
		{}, {[]float64{0}, []float64{1}}, {[]float64{1, 0}, []float64{0.1, 0.2}},
		{[]float64{0, 1}, []float64{0.2, 0.1}}, {[]float64{math.NaN()}, []float64{0.5}}, {[]float64{0, 1}, []float64{0.5}},
	} {
		if unsound.Check() == nil {
			t.Errorf("%v passes", unsound)
		}
	}
}

func TestMalformedFeaturesAreRefused(t *testing.T) {
	two := []string{"up", "down"}
	for name, f := range map[string]Features{
		"none":                 {},
		"a repeated name":      {Pair: two, Protein: two[:1], ProteinValues: NewVectors(3, 1)},
		"too few reversed":     {Pair: two, Reversed: []int{0}},
		"a one-sided reversal": {Pair: two, Reversed: []int{1, 1}},
		"a reversal outside":   {Pair: two, Reversed: []int{2, 1}},
		"no values":            {Protein: two},
		"too few values":       {Protein: two, ProteinValues: NewVectors(2, 2)},
	} {
		if f.Check(3) == nil {
			t.Errorf("%s passes", name)
		}
	}
}

func TestANestedStateComesBackAndAShortArrayIsRefused(t *testing.T) {
	part, whole := State{"slopes": {Numbers: []float64{1, 2}}}, State{"treetop": {}}
	whole.Nest("tree", part)
	if _, err := part.Numbers("slopes", 3); !reflect.DeepEqual(whole.Nested("tree"), part) || !errors.Is(err, ErrInvalid) {
		t.Errorf("got %v, %v", whole.Nested("tree"), err)
	}
}

func TestAHiddenInteractionLeavesOnlyTheInputsBehindTheNetwork(t *testing.T) {
	rows := &PairTable{Pairs: []Pair{{0, 1}, {0, 2}, {1, 0}, {2, 1}}, Columns: []PairColumn{{Name: "count", Values: []float32{1, 2, 3, 4}}}}
	edges := []Edge{{Pair{0, 1}, 1}, {Pair{1, 2}, 1}}
	data := &Dataset{Network: NewSparse(3, edges), Tables: map[Input]*PairTable{Purifications: rows, Evidence: rows}}
	masked := data.WithNetwork(NewSparse(3, edges[1:]))
	if got := masked.Tables[Purifications].Columns[0].Values; !slices.Equal(got, []float32{2, 4}) || masked.Tables[Evidence] != rows || data.Tables[Purifications] != rows {
		t.Errorf("the counts %v are left", got)
	}
}

package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// scipy returns what python/oracles/comparison.py wrote.
func scipy(t *testing.T) (want struct {
	Method, Baseline, MeanRanks, References, Found      []float64
	PairedP, CorrectedP, CorrectedLow, WelchP, ErrorOfF float64
	Means                                               [][]float64
}) {
	text, err := os.ReadFile("testdata/scipy.json")
	if err == nil {
		err = json.Unmarshal(text, &want)
	}
	if err != nil {
		t.Fatal(err)
	}
	return want
}

func outcomes(predictor string, aurocs ...float64) (all []Outcome) {
	for r, auroc := range aurocs {
		all = append(all, Outcome{predictor, r + 1, []Measure{{Metric: "auroc", Value: auroc}, {Metric: "seconds", Value: 2}}})
	}
	return all
}

func numbers(table interfaces.Table, column string) []float64 {
	return table.Values(column).([]float64)
}

// random is the ratio of test to training of the default split.
const random = 1.0 / 9

func TestTestsEqualSciPys(t *testing.T) {
	want := scipy(t)
	table := Sample{slices.Concat(outcomes("a", want.Method...), outcomes("b", want.Baseline...)), random}.Differences("b")
	other := overRepeats(want.Baseline[:4], 0)
	other.mean = -other.mean
	for name, pair := range map[string][2]float64{
		"corrected p":   {numbers(table, "p")[0], want.CorrectedP},
		"corrected low": {numbers(table, "low")[0], want.CorrectedLow},
		"paired p":      {overRepeats(floats.SubTo(make([]float64, 10), want.Method, want.Baseline), 0).p(), want.PairedP},
		"Welch's p":     {overRepeats(want.Method, 0).plus(other).p(), want.WelchP},
	} {
		if !scalar.EqualWithinRel(pair[0], pair[1], 1e-9) {
			t.Errorf("%s is %v, and SciPy's %v", name, pair[0], pair[1])
		}
	}
	if table.Len() != 1 {
		t.Errorf("seconds were tested too: %v", table)
	}
}

func TestHolmOnAWorkedExample(t *testing.T) {
	// In order: 4 × 0.005, 3 × 0.01, 2 × 0.03, and 0.04 raised to the one before it.
	got := holm([]float64{0.01, 0.04, math.NaN(), 0.03, 0.005})
	if want := []float64{0.03, 0.06, math.NaN(), 0.06, 0.02}; !floats.Same(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMeanRanksEqualSciPys(t *testing.T) {
	want := scipy(t)
	samples := make([]Sample, len(want.Means[0]))
	for p, row := range want.Means {
		for set, mean := range row {
			samples[set].Outcomes = append(samples[set].Outcomes, outcomes(fmt.Sprint(p), mean)...)
		}
	}
	samples[3].Outcomes = append(samples[3].Outcomes, outcomes("on one data set only", 1)...)
	if got := numbers(MeanRanks(samples), "auroc"); !floats.Same(got, append(want.MeanRanks, math.NaN())) {
		t.Errorf("got %v, want %v", got, want.MeanRanks)
	}
}

func TestBootstrapOverGroupsAgreesWithSciPys(t *testing.T) {
	want := scipy(t)
	var tallies metrics.GroupedTallies
	for g, references := range want.References {
		tallies.Groups = append(tallies.Groups, metrics.ComplexTally{References: references, Found: want.Found[g], Right: want.Found[g]})
	}
	got := math.Sqrt(overDraws(slices.DeleteFunc(OfComplexes(tallies, 0), func(m Measure) bool { return m.Metric != "f" })).variance)
	if !scalar.EqualWithinRel(got, want.ErrorOfF, 0.1) {
		t.Errorf("the standard error is %v, and SciPy's %v", got, want.ErrorOfF)
	}
}

func TestTheLeaderIsTestedAgainstTheRunnerUp(t *testing.T) {
	want := scipy(t)
	lead := Sample{slices.Concat(outcomes("last", 0.1, 0.2), outcomes("b", want.Baseline...), outcomes("a", want.Method...)), random}.Lead("auroc")
	if lead.Len() != 1 || numbers(lead, "difference")[0] <= 0 || !scalar.EqualWithinRel(numbers(lead, "p")[0], want.CorrectedP, 1e-9) {
		t.Errorf("got %v", lead)
	}
}

func TestWhatCannotBeToldIsEmpty(t *testing.T) {
	nan := math.NaN()
	for name, c := range map[string]struct {
		a, b          []float64
		difference, p float64
	}{
		"one repeat":            {[]float64{0.75}, []float64{0.5}, 0.25, nan},
		"copies":                {[]float64{0.75, 0.5}, []float64{0.75, 0.5}, 0, 1},
		"no spread":             {[]float64{0.75, 0.5}, []float64{0.5, 0.25}, 0.25, nan},
		"one repeat in common":  {[]float64{nan, 0.75, 1}, []float64{0, 0.5}, 0.25, nan},
		"a baseline that fails": {[]float64{0.75, 0.5}, nil, nan, nan},
	} {
		table := Sample{slices.Concat(outcomes("a", c.a...), outcomes("b", c.b...)), random}.Differences("b")
		if got := []float64{numbers(table, "difference")[0], numbers(table, "p_holm")[0]}; !floats.Same(got, []float64{c.difference, c.p}) {
			t.Errorf("%s: the difference and its p are %v", name, got)
		}
	}
}

func TestLeaderboardKeepsIntervalsWithinTheMetricsRange(t *testing.T) {
	board := Sample{outcomes("a", 1, 0.5, math.NaN()), random}.Leaderboard()
	got := slices.Concat(numbers(board, "mean"), numbers(board, "low"), numbers(board, "high"))
	if !floats.Same(got, []float64{0.75, 2, 0, math.NaN(), 1, math.NaN()}) || !slices.Equal(board.Values("repeats").([]int64), []int64{2, 3}) {
		t.Errorf("got %v", board)
	}
}

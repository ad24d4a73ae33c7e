package metrics

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

// trueChance levels off at the top of a ranking, and falls as a power below.
func trueChance(rank int) float64 { return 0.6 / (1 + math.Pow(float64(rank)/400, 1.1)) }

// drawOutcomes has a million pairs, and samples those below the top that were not found.
func drawOutcomes(score func(rank int) float64) (outcomes []Outcome) {
	rng := interfaces.Env{}.Rand(0)
	for rank := range 1_000_000 {
		switch found := rng.Float64() < trueChance(rank); {
		case found || rank < 20_000:
			outcomes = append(outcomes, Outcome{score(rank), 1, found})
		case rng.IntN(100) == 0:
			outcomes = append(outcomes, Outcome{score(rank), 100, false})
		}
	}
	return outcomes
}

func checkCurve(t *testing.T, c *interfaces.Calibration, score func(rank int) float64) {
	t.Helper()
	for _, rank := range []int{0, 30, 300, 3000, 30_000, 300_000} {
		if got, want := c.Probability(score(rank)), trueChance(rank); math.Abs(got/want-1) > 0.2 {
			t.Errorf("rank %d has the probability %.3g, want %.3g", rank, got, want)
		}
	}
}

func heavyTailed(rank int) float64 { return 1e6 / float64(rank+1) }

func TestACalibrationRecoversTheTrueChanceOnAnyScale(t *testing.T) {
	for _, score := range []func(int) float64{heavyTailed, func(rank int) float64 { return 1 - 1e-9*float64(rank) }} {
		checkCurve(t, FitCalibration(drawOutcomes(score)), score)
	}
}

func TestACalibrationIsCarriedByRank(t *testing.T) {
	other := func(rank int) float64 { return -math.Log(float64(rank + 1)) }
	// Every pair stays a candidate, and beside some of them stands a hidden one.
	outcomes := drawOutcomes(heavyTailed)
	for _, o := range outcomes {
		if o.Found {
			outcomes = append(outcomes, Outcome{o.Score, 1, false})
		}
	}
	checkCurve(t, CarryCalibration(outcomes, drawOutcomes(other)), other)
}

func TestTiesGetTheirOwnShare(t *testing.T) {
	c := FitCalibration([]Outcome{{1, 300, true}, {1, 700, false}, {0, 200, true}, {0, 1e6, false}})
	if high, low := c.Probability(1), c.Probability(0); math.Abs(high-0.3) > 0.001 || math.Abs(low-2e-4) > 1e-6 {
		t.Errorf("got %v and %v", high, low)
	}
}

func TestRecalibrationFindsAnAssaysCurve(t *testing.T) {
	c := &interfaces.Calibration{Scores: []float64{-10, 2}, Probabilities: []float64{sigmoid(-10), sigmoid(2)}}
	var tested []Outcome
	for score := -8.0; score < 1; score++ {
		p := sigmoid(1 + 0.4*score)
		tested = append(tested, Outcome{score, 500 * p, true}, Outcome{score, 500 * (1 - p), false})
	}
	if got := Recalibrate(c, tested).Probability(-5); math.Abs(got-sigmoid(-1)) > 0.003 {
		t.Errorf("got %v, want %v", got, sigmoid(-1))
	}
}

func TestEveryCalibrationIsSoundAndKeepsTheTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		outcomes := append(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Outcome {
			return Outcome{float64(rapid.IntRange(-3, 30).Draw(t, "score")), rapid.SampledFrom([]float64{1, 1, 9, 1e5}).Draw(t, "weight"), rapid.Bool().Draw(t, "found")}
		}), 0, 40).Draw(t, "outcomes"), Outcome{0, 1, true}, Outcome{1, 1, false})
		c := FitCalibration(outcomes)
		for _, each := range []*interfaces.Calibration{c, CarryCalibration(outcomes, outcomes[1:]), Recalibrate(c, outcomes)} {
			if err := each.Check(); err != nil {
				t.Fatal(err, each)
			}
		}
		var found, expected float64
		for _, b := range bandsOf(outcomes) {
			found, expected = found+b.found, expected+b.weight*c.Probability(b.score)
		}
		if math.Abs(found-expected) > 1+found/100 {
			t.Fatalf("%v are expected, and %v were found", expected, found)
		}
	})
}

package perceptron

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

// trueOdds needs hidden units, and features on very different scales.
func trueOdds(row []float32) float64 {
	if (row[0] > 0) == (row[1] > 1e6) {
		return 1.5
	}
	return -1.5
}

// draw also gives every row an offset, which its third feature reveals.
func draw(count int) Examples {
	rng, e := interfaces.Env{}.Rand(count), Examples{Width: Width(3)}
	for range count {
		row := make([]float32, e.Width)
		row[0], row[1], row[2] = float32(1e-4*rng.NormFloat64()), float32(1e6*math.Exp(3*rng.NormFloat64())), float32(rng.NormFloat64())
		e.Rows, e.Offsets = append(e.Rows, row...), append(e.Offsets, row[2])
		e.Positive = append(e.Positive, rng.Float64() < 1/(1+math.Exp(-trueOdds(row)-float64(row[2]))))
	}
	return e
}

func fitted(t *testing.T, threads int) []float64 {
	t.Helper()
	training := Training{Networks: 2, Epochs: 10, Hidden: []int{32, 16}, Rate: 0.01, Decay: 0.05}
	model, err := training.Fit(t.Context(), interfaces.Env{Threads: threads}, []Examples{draw(20_000), {}, draw(9_001), draw(7)})
	if err != nil {
		t.Fatal(err)
	}
	scorer, scores := model.NewScorer(Width(3)), make([]float64, 255)
	copy(scorer.Rows, draw(255).Rows)
	scorer.AddScores(scores)
	return scores
}

func TestItRecoversTheLogOddsWithoutTheOffsets(t *testing.T) {
	scores, test := fitted(t, 1), draw(255)
	misses := make([]float64, len(scores))
	for i, score := range scores {
		misses[i] = score - trueOdds(test.row(i))
	}
	slices.Sort(misses)
	// The offsets, or a linear model, would leave a spread of more than 1.3.
	if spread := misses[191] - misses[63]; spread > 0.4 {
		t.Errorf("the errors' quartiles are %.2f apart", spread)
	}
	if !slices.Equal(scores, fitted(t, 3)) {
		t.Error("three threads give another model than one")
	}
}

package mlp

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// trueOdds needs hidden units, and features on very different scales.
func trueOdds(row []float32) float64 {
	if (row[0] > 1000) == (row[1] > 1e6) {
		return 2.5
	}
	return -0.5
}

// draw also gives every row an offset, which its third feature reveals.
func draw(count int) interfaces.Examples {
	rng, e := interfaces.Env{}.Rand(count), interfaces.Examples{X: interfaces.NewVectors(count, 3), Y: make([]int, count)}
	for i := range count {
		row := e.X.Row(i)
		row[0], row[1], row[2] = float32(1000+rng.NormFloat64()), float32(1e6*math.Exp(3*rng.NormFloat64())), float32(rng.NormFloat64())
		if e.Offsets = append(e.Offsets, row[2]); rng.Float64() < classify.Sigmoid(trueOdds(row)+float64(row[2])) {
			e.Y[i] = 1
		}
	}
	return e
}

// misses returns the quartiles of the model's log odds less the true ones.
func misses(t *testing.T, e interfaces.Examples) (lower, upper float64) {
	t.Helper()
	model, err := (&MLP{Networks: 2, Epochs: 10, Hidden: []int{32, 16}, Rate: 0.01}).FitExamples(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	test, odds := draw(399).X, make([]float64, 399)
	model.(interfaces.BulkModel).AddLogOdds(test, odds)
	for i := range odds {
		odds[i] -= trueOdds(test.Row(i))
	}
	slices.Sort(odds)
	return odds[99], odds[299]
}

func TestItRecoversTheLogOddsWithoutTheOffsets(t *testing.T) {
	// The offsets, or a linear model, would leave a spread of more than 1.3.
	if lower, upper := misses(t, draw(29_001)); lower < -0.3 || upper > 0.3 {
		t.Errorf("the errors' quartiles are %.2f and %.2f", lower, upper)
	}
}

func TestWeightingAClassByEAddsOneToItsLogOdds(t *testing.T) {
	e := draw(29_001)
	for _, class := range e.Y {
		e.Weights = append(e.Weights, float32(1e6*math.Exp(float64(class))))
	}
	if lower, upper := misses(t, e); lower < 0.7 || upper > 1.3 {
		t.Errorf("the errors' quartiles are %.2f and %.2f", lower, upper)
	}
}

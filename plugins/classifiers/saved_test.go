package classifiers_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

func saved(t *testing.T, call string, x *interfaces.Vectors, y []int) (interfaces.Model, interfaces.State, interfaces.Loader) {
	t.Helper()
	model := fit(t, call, interfaces.Env{}, x, y)
	state, err := model.(interfaces.Saver).Save(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	classifier, _ := build(call, interfaces.Env{})
	return model, state, classifier.(interfaces.Loader)
}

func TestALoadedModelGivesTheSameValues(t *testing.T) {
	forEachCall(t, func(t *testing.T, call string) {
		for classes := 2; classes <= 3; classes++ {
			x, y := blobs(600, 5, classes)
			y[0], y[599] = y[599], y[0]
			model, state, loader := saved(t, call, x, y)
			loaded, err := loader.Load(t.Context(), state)
			if err != nil {
				t.Fatal(err)
			}
			for i := range x.Data {
				x.Data[i] *= 0.9
			}
			if !slices.Equal(score(t, loaded, x), score(t, model, x)) {
				t.Errorf("%d classes: the values differ", classes)
			}
		}
	})
}

func TestAChangedStateIsRefusedOrStillScores(t *testing.T) {
	x, y := blobs(60, 3, 3)
	y[0], y[59] = y[59], y[0]
	forEachCall(t, func(t *testing.T, call string) {
		_, state, loader := saved(t, call, x, y)
		rapid.Check(t, func(t *rapid.T) {
			changed, name := maps.Clone(state), rapid.SampledFrom(slices.Sorted(maps.Keys(state))).Draw(t, "array")
			numbers := append(slices.Clone(state[name].Numbers), 0)
			numbers[rapid.IntRange(0, len(numbers)-1).Draw(t, "place")] = rapid.SampledFrom([]float64{
				-300, -1, 0, 0.5, 1, 2, 3, 255, 256, 1e6, 1e18, math.Inf(1), math.NaN(),
			}).Draw(t, "value")
			changed[name] = interfaces.Array{Numbers: numbers[:max(len(numbers)-rapid.SampledFrom([]int{1, 1, 1, 0, 2}).Draw(t, "cut"), 0)]}
			model, err := loader.Load(t.Context(), changed)
			if err == nil {
				_, err = model.Probabilities(t.Context(), x)
			}
			if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
				t.Fatal(err)
			}
		})
	})
}

func TestBulkScoringDoesNotAllocate(t *testing.T) {
	x, y := blobs(600, 9, 2)
	for _, call := range []string{"logistic", "gbdt n_estimators=5"} {
		bulk, sums := fit(t, call, interfaces.Env{}, x, y).(interfaces.BulkModel), make([]float64, x.Rows)
		// The race detector makes a pool drop some of its buffers.
		if allocations := testing.AllocsPerRun(100, func() { bulk.AddLogOdds(x, sums) }); allocations > 1 {
			t.Errorf("%s allocates %v times a call", call, allocations)
		}
	}
}

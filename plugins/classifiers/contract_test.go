package classifiers_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

var calls = []string{
	"svc", "svc kernel=rbf", "svc kernel=linear", "rf n_estimators=20", "logistic", "naive-bayes",
	"knn", "knn weights=distance", "adaboost n_estimators=20", "gbdt n_estimators=20", "mlp",
}

func forEachCall(t *testing.T, test func(t *testing.T, call string)) {
	for _, call := range calls {
		t.Run(call, func(t *testing.T) { test(t, call) })
	}
}

// blobs puts class c around 4 in column c, with noise of deviation 1 everywhere.
func blobs(rows, dim, classes int) (*interfaces.Vectors, []int) {
	x, y, rng := interfaces.NewVectors(rows, dim), make([]int, rows), interfaces.Env{}.Rand(0)
	for i := range x.Data {
		x.Data[i] = float32(rng.NormFloat64())
	}
	for row := range y {
		y[row] = row * classes / rows
		x.Row(row)[y[row]] += 4
	}
	return x, y
}

func TestValuesIgnoreThreadsAndOtherRows(t *testing.T) {
	x, y := blobs(2500, 19, 3)
	forEachCall(t, func(t *testing.T, call string) {
		want := score(t, fit(t, call, interfaces.Env{Threads: 1}, x, y), x)
		model := fit(t, call, interfaces.Env{Threads: 3}, x, y)
		for _, rows := range [][2]int{{0, x.Rows}, {7, 8}, {301, 1404}, {5, 5}} {
			if !slices.Equal(score(t, model, x.Slice(rows[0], rows[1])), want[3*rows[0]:3*rows[1]]) {
				t.Errorf("rows %d to %d score differently", rows[0], rows[1])
			}
		}
	})
}

func TestAwkwardValuesAreStillLearned(t *testing.T) {
	changes := map[string]func(x *interfaces.Vectors, i int) float32{
		"huge": func(x *interfaces.Vectors, i int) float32 { return x.Data[i] * 1e37 },
		"constant column": func(x *interfaces.Vectors, i int) float32 {
			return []float32{x.Data[i], x.Data[i], 2, 0, 0}[i%x.Dim]
		},
		"duplicates": func(x *interfaces.Vectors, i int) float32 { return x.Row(i / x.Dim / 10 * 10)[i%x.Dim] },
		"tiny":       func(x *interfaces.Vectors, i int) float32 { return x.Data[i] * 1e-36 },
	}
	forEachCall(t, func(t *testing.T, call string) {
		for name, change := range changes {
			x, y := blobs(200, 5, 2)
			for i := range x.Data {
				x.Data[i] = change(x, i)
			}
			// Their penalty rightly keeps linear models from weights of 1e36.
			penalised := name == "tiny" && (call == "logistic" || call == "svc kernel=linear")
			if auroc := meanAUROC(score(t, fit(t, call, interfaces.Env{}, x, y), x), y); auroc < 0.97 && !penalised {
				t.Errorf("%s: AUROC is %.3f", name, auroc)
			}
		}
	})
}

func TestDegenerateTablesGiveProbabilities(t *testing.T) {
	const most = math.MaxFloat32
	queries := &interfaces.Vectors{Rows: 5, Dim: 2, Data: []float32{0, 0, 1, 1, most, -most, most, most, 1e-44, 0}}
	tables := []struct {
		x []float32
		y []int
	}{
		{[]float32{0, 1, 1, 0}, []int{0, 1}},
		{make([]float32, 24), []int{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}},
		{slices.Repeat([]float32{7}, 8), []int{0, 1, 2, 1}},
		{[]float32{1, 2, 2, 3, 3, 1, 4, 4, 0, 1, 2, 2, 9, 9}, []int{0, 0, 0, 0, 0, 0, 1}},
		{[]float32{most, -most, -most, most, 1e-44, 0, 1, 1, 0, 0}, []int{0, 1, 2, 0, 1}},
	}
	forEachCall(t, func(t *testing.T, call string) {
		for _, table := range tables {
			model := fit(t, call, interfaces.Env{}, &interfaces.Vectors{Rows: len(table.y), Dim: 2, Data: table.x}, table.y)
			if got := len(score(t, model, queries)); got != queries.Rows*(slices.Max(table.y)+1) {
				t.Errorf("%d probabilities for the classes %v", got, table.y)
			}
		}
	})
}

func TestBadCallsAreRefused(t *testing.T) {
	forEachCall(t, func(t *testing.T, call string) {
		x, y := blobs(40, 3, 2)
		if _, err := fit(t, call, interfaces.Env{}, x, y).Probabilities(t.Context(), interfaces.NewVectors(2, 4)); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("rows of another width: %v", err)
		}
		classifier, _ := build(call, interfaces.Env{})
		ended, end := context.WithCancel(t.Context())
		end()
		if _, err := classifier.Fit(ended, x, y); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled fit: %v", err)
		}
		if _, err := classifier.Fit(t.Context(), x, make([]int, x.Rows)); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("one class: %v", err)
		}
		x.Data[5] = float32(math.NaN())
		if _, err := classifier.Fit(t.Context(), x, y); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("a NaN: %v", err)
		}
	})
	for _, call := range []string{"svc gamma=wide", "svc gamma=-1", "rf max_features=0", "rf max_features=1.5"} {
		if _, err := build(call, interfaces.Env{}); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestHopelessFitsAreRefused(t *testing.T) {
	x, y := blobs(2_000_000, 2, 2)
	for call, memory := range map[string]int64{"svc": 0, "rf n_estimators=100000": 0, "rf": 1e9, "gbdt": 1e7, "adaboost": 1e7} {
		classifier, _ := build(call, interfaces.Env{Memory: memory})
		if _, err := classifier.Fit(t.Context(), x, y); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

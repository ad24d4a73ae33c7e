package plugins

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

var clusterers = []string{"clusterone", "cmc", "coach", "ewca", "gane", "mcl", "mcode"}

// forEachClusterer calls test with each unsupervised complex predictor, at one thread and at three.
func forEachClusterer(t *testing.T, test func(t *testing.T, serial, parallel interfaces.Predictor)) {
	for _, name := range clusterers {
		t.Run(name, func(t *testing.T) {
			serial, err1 := assemble.Local[interfaces.Predictor](Builtin, name, interfaces.Env{})
			parallel, err2 := assemble.Local[interfaces.Predictor](Builtin, name, interfaces.Env{Threads: 3})
			if err := errors.Join(err1, err2); err != nil {
				t.Fatal(err)
			}
			test(t, serial, parallel)
		})
	}
}

func TestClusterersFindPlantedComplexesAtAnyThreadCount(t *testing.T) {
	data := synthetic.Interactome(400, 1)
	forEachClusterer(t, func(t *testing.T, serial, parallel interfaces.Predictor) {
		one, err1 := serial.Predict(t.Context(), data)
		three, err2 := parallel.Predict(t.Context(), data)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(one, three) {
			t.Error("the thread count changed the result")
		}
		if f := metrics.PlainComplexes(one.Complexes, data.Complexes).Scores().F; !(f > 0.3) {
			t.Errorf("F is %.2f", f)
		}
	})
}

func TestClusterersTakeAnyNetwork(t *testing.T) {
	forEachClusterer(t, func(t *testing.T, predictor, _ interfaces.Predictor) {
		rapid.Check(t, func(t *rapid.T) {
			g := graphtest.Random(t, 18)
			if rapid.Bool().Draw(t, "unweighted") {
				g.Value = slices.Repeat([]float64{1}, len(g.Value))
			}
			none := make([][]int32, g.Size())
			data := &interfaces.Dataset{
				Proteins: synthetic.Interactome(18, 0).Proteins[:g.Size()],
				Network:  g,
				Terms:    map[interfaces.Input]*interfaces.TermSets{interfaces.GO: {Direct: none, Propagated: none}},
			}
			prediction, err := predictor.Predict(t.Context(), data)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range prediction.Complexes {
				if len(c.Members) < 3 || !slices.IsSorted(c.Members) || math.IsNaN(c.Score) {
					t.Fatalf("got %v", c)
				}
			}
		})
	})
}

func TestClusterersStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	forEachClusterer(t, func(t *testing.T, predictor, _ interfaces.Predictor) {
		if _, err := predictor.Predict(ctx, synthetic.Interactome(100, 1)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func BenchmarkClusterers(b *testing.B) {
	data := synthetic.Interactome(10_000, 1)
	for _, name := range clusterers {
		if predictor, err := assemble.Local[interfaces.Predictor](Builtin, name, interfaces.Env{Threads: 2}); err == nil {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					if _, err := predictor.Predict(b.Context(), data); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

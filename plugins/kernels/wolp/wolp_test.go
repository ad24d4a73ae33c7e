package wolp

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
)

// objective returns the loss of the weights, with the best constant for them.
func objective(loss string, weights []float64, columns [][]float64, target, count []float64) float64 {
	residuals := slices.Clone(target)
	for k, column := range columns {
		floats.AddScaled(residuals, -weights[k], column)
	}
	power, constants := 1.0, residuals // a median is one of the values
	if loss == "l2" {
		power, constants = 2, []float64{stat.Mean(residuals, count)}
	}
	least := math.Inf(1)
	for _, constant := range constants {
		sum := 0.0
		for i, residual := range residuals {
			sum += count[i] * math.Pow(math.Abs(residual-constant), power)
		}
		least = min(least, sum)
	}
	return least
}

// The fixture is written by python/oracles/kernel_weights.py.
func TestReachesSciPysOptimum(t *testing.T) {
	var cases []struct {
		Name          string
		Columns       [][]float64
		Target, Count []float64
		Optimum       map[string]float64
	}
	if text, err := os.ReadFile("testdata/optima.json"); err != nil || json.Unmarshal(text, &cases) != nil {
		t.Fatalf("the fixture cannot be read: %v", err)
	}
	for _, c := range cases {
		for loss, want := range c.Optimum {
			var columns [][]float64
			for _, column := range c.Columns {
				columns = append(columns, slices.Clone(column))
			}
			weights, err := fit(t.Context(), loss, columns, slices.Clone(c.Target), slices.Clone(c.Count))
			if err != nil {
				t.Fatalf("%s, %s: %v", c.Name, loss, err)
			}
			if got := objective(loss, weights, c.Columns, c.Target, c.Count); !(math.Abs(got-want) < 1e-8*want) || floats.Min(weights) < 0 {
				t.Errorf("%s, %s: the weights %v reach %.12g, want %.12g", c.Name, loss, weights, got, want)
			}
		}
	}
}

func TestRecoversPlantedWeights(t *testing.T) {
	data, planted := synthetic.Interactome(150, 1), []float64{0.7, 0, 0.3}
	kernels := kerneltest.List(adjacency.Adjacency{}, neighborsum.NeighborSum{}, expression.Expression{})
	first, last := kerneltest.Scaled(t, kernels[0].Part, data), kerneltest.Scaled(t, kernels[2].Part, data)
	fusion := func(a, b int32) float64 { return planted[0]*first(a, b) + planted[2]*last(a, b) }
	target := kerneltest.Formula(func(_ *interfaces.Dataset, a, b int32) float64 { return 5 + 3*fusion(a, b) })
	for _, loss := range []string{"l1", "l2"} {
		for _, pairs := range []int{500, 1e6} {
			log := kerneltest.NewLog()
			kerneltest.Expect(t, &WOLP{Env: interfaces.Env{Sink: log}, Kernels: kernels, Target: target, Loss: loss, Pairs: pairs}, data, fusion)
			if got := log.Weights(); !floats.EqualApprox(got, planted, 1e-9) || got[1] != 0 {
				t.Errorf("%s on %d pairs: got %v, want %v", loss, pairs, got, planted)
			}
		}
	}
}

func TestFallsBackOnEqualWeightsAndSaysSo(t *testing.T) {
	opposite := kerneltest.Formula(func(data *interfaces.Dataset, a, b int32) float64 { return -data.Network.At(a, b) })
	for _, loss := range []string{"l1", "l2"} {
		log := kerneltest.NewLog()
		w := WOLP{Env: interfaces.Env{Sink: log}, Kernels: kerneltest.List(adjacency.Adjacency{}, adjacency.Adjacency{}), Target: opposite, Loss: loss, Pairs: 500}
		if _, err := w.Similarity(t.Context(), synthetic.Interactome(50, 1)); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(log.Weights(), []float64{0.5, 0.5}) || !slices.Contains(log.Notes, "no kernel earned a weight, so all are weighted equally") {
			t.Errorf("%s: got %v, with the notes %q", loss, log.Weights(), log.Notes)
		}
	}
}

func TestBarkerTargetOnAPath(t *testing.T) {
	// Beside the pair 0-1 lies the path 2-3-4-5, whose first hub is 3. With restart ½, solving
	// p = ½·(step of p) + ½·e₃ by hand gives p₂ : p₃ : p₄ : p₅ = 7 : 28 : 8 : 2.
	var edges []interfaces.Edge
	for _, a := range []int32{0, 2, 3, 4} {
		edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: a + 1}, Weight: 1})
	}
	s, err := barker(t.Context(), interfaces.Env{}, interfaces.NewSparse(6, edges), 0.5)
	slices.Sort(s.target)
	if want := []float64{2.0 / 10, 2.0 / 9, 7.0 / 15}; err != nil || !floats.EqualApprox(s.target, want, 1e-12) {
		t.Errorf("got %v for %v (error %v), want %v", s.target, s.pairs, err, want)
	}
}

package abcdep

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/equal"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
	"github.com/ppilab/ppilab/plugins/kernels/rl"
)

var noise = kerneltest.Formula(func(_ *interfaces.Dataset, a, b int32) float64 {
	return math.Sin(float64(1+a) * float64(7+b))
})

func search(env interfaces.Env, kernels ...interfaces.Kernel) *ABCDEP {
	return &ABCDEP{Env: env, Kernels: kerneltest.List(kernels...), Population: 12, Generations: 40, Folds: 3, Pairs: 1000}
}

func learnWeights(t *testing.T, threads int, data *interfaces.Dataset, kernels ...interfaces.Kernel) []float64 {
	t.Helper()
	log := kerneltest.NewLog()
	if _, err := search(interfaces.Env{Threads: threads, Sink: log}, kernels...).Similarity(t.Context(), data); err != nil {
		t.Fatal(err)
	}
	return log.Weights()
}

func TestEvolutionFindsTheOptimum(t *testing.T) {
	want := []float64{0.6, 0, 0.1, 0.3}
	a := ABCDEP{Kernels: kerneltest.List(noise, noise, noise, noise), Population: 24, Generations: 60}
	got, err := a.evolve(t.Context(), func(weights []float64) float64 {
		return 2 - floats.Distance(weights, want, 2)
	})
	if err != nil || floats.Distance(got, want, 2) > 0.02 {
		t.Errorf("got %v and error %v, want %v", got, err, want)
	}
}

func TestPrefersSignalToNoiseAtAnyThreadCount(t *testing.T) {
	data := synthetic.Interactome(400, 1)
	weights := learnWeights(t, 1, data, noise, expression.Expression{})
	if weights[1] < 0.8 {
		t.Errorf("noise and expression got the weights %v", weights)
	}
	if again := learnWeights(t, 3, data, noise, expression.Expression{}); !slices.Equal(weights, again) {
		t.Errorf("one thread gives %v, and three %v", weights, again)
	}
}

func TestKernelsDoNotSeeTheHiddenInteractions(t *testing.T) {
	folds, err := search(interfaces.Env{}, adjacency.Adjacency{}).hideInTurn(t.Context(), synthetic.Interactome(200, 1))
	if err != nil || len(folds) != 3 {
		t.Fatalf("got %d folds and error %v", len(folds), err)
	}
	for _, f := range folds {
		if floats.Max(f.entries[0]) > 0 {
			t.Error("a pair that is ranked is in the fold's adjacency matrix")
		}
	}
}

func TestWithNothingToHideTheWeightsAreEqual(t *testing.T) {
	data := synthetic.Interactome(10, 1).WithNetwork(interfaces.NewSparse(10, nil))
	if got := learnWeights(t, 1, data, noise, adjacency.Adjacency{}); !slices.Equal(got, []float64{0.5, 0.5}) {
		t.Errorf("got %v", got)
	}
}

func TestEstimateIsNearTheTrueLaplacian(t *testing.T) {
	data := synthetic.Interactome(400, 1)
	a := search(interfaces.Env{}, adjacency.Adjacency{}, neighborsum.NeighborSum{}, expression.Expression{}, noise)
	f := a.choosePairs(data.Network, data.Network, nil, a.Rand(0))
	if err := a.readKernels(t.Context(), &f, data); err != nil {
		t.Fatal(err)
	}
	exact, err := (&rl.RL{Of: &equal.Equal{Kernels: a.Kernels}, Alpha: 0.5}).Similarity(t.Context(), data)
	want := make([]float64, len(f.pairs))
	if err != nil || exact.Entries(t.Context(), f.pairs, want) != nil {
		t.Fatal(err)
	}
	got := f.laplacianScores([]float64{1, 1, 1, 1})
	if miss := floats.Distance(got, want, 2) / floats.Norm(want, 2); miss > 0.02 {
		t.Errorf("the estimate is off by %.1f%%", 100*miss)
	}
}

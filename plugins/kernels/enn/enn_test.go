package enn

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

func withSeed(t testing.TB, seed uint64) *ENN {
	e, err := Plugin.New(interfaces.Env{Seed: seed}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e.(*ENN)
}

func TestOutputApproachesDegreeOverN(t *testing.T) {
	for _, n := range []int{50, 5000} {
		network := synthetic.Interactome(n, 1).Network
		b, err := withSeed(t, 1).evolve(t.Context(), network)
		if err != nil {
			t.Fatal(err)
		}
		want := make([]float64, n)
		for i := range want {
			want[i] = float64(network.Degree(int32(i))) / float64(n)
		}
		if r, ratio := stat.Correlation(b, want, nil), floats.Sum(b)/floats.Sum(want); r < 0.999 || math.Abs(ratio-1) > 0.05 {
			t.Errorf("%d proteins: correlation %g, ratio %g", n, r, ratio)
		}
	}
}

func TestTrainingDependsOnTheSeedAlone(t *testing.T) {
	network := synthetic.Interactome(100, 1).Network
	seeds, rows := []uint64{1, 1, 2}, make([][]float64, 3)
	err := interfaces.Env{Threads: 3}.Parallel(t.Context(), len(seeds), func(_, i int) (err error) {
		rows[i], err = withSeed(t, seeds[i]).evolve(t.Context(), network)
		return err
	})
	if err != nil || !slices.Equal(rows[0], rows[1]) || slices.Equal(rows[0], rows[2]) {
		t.Errorf("equal seeds must give equal rows, and others must not (error %v)", err)
	}
}

func TestFactorsEqualEquation2(t *testing.T) {
	const n = 40
	network := synthetic.Interactome(n, 1).Network
	for _, largest := range []float64{0, 1e-9, 0.03, 1} {
		b := floats.Span(make([]float64, n), 0, largest)
		m, err := linalg.FromFactors(t.Context(), interfaces.Env{}, n, transitions(b, network))
		got := make([]float64, n*n)
		if err != nil || m.Rows(t.Context(), interfaces.Block{End: n}, got) != nil {
			t.Fatal(err)
		}
		for at, value := range got {
			i, j := at/n, at%n
			if want := classify.Sigmoid(b[i] + b[j] + network.At(int32(i), int32(j))); math.Abs(value-want) > 1e-13 {
				t.Fatalf("b up to %g: T(%d, %d) is off by %g", largest, i, j, value-want)
			}
		}
	}
}

func TestCancellingStopsTraining(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := withSeed(t, 1).Similarity(ctx, synthetic.Interactome(20, 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSimilarity(b *testing.B) {
	data, e := synthetic.Interactome(10000, 1), withSeed(b, 1)
	for b.Loop() {
		if _, err := e.Similarity(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}

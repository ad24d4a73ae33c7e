package plugins

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

// laplacianScores returns all scores of a preset of rl, with its training and search cut short.
func laplacianScores(ctx context.Context, preset string, threads int, data *interfaces.Dataset) ([]float64, error) {
	kernel, err := assemble.LocalFor[interfaces.Kernel](data, Builtin, preset, interfaces.Env{Threads: threads},
		"enn.steps=3", "enn.hidden=4", "abcdep.generations=2", "abcdep.population=4", "abcdep.pairs=300")
	if err != nil {
		return nil, err
	}
	m, err := kernel.Similarity(ctx, data)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, m.Size()*m.Size())
	return scores, errors.Join(m.Rows(ctx, interfaces.Block{End: m.Size()}, scores), m.Close())
}

func TestLaplacianPresetsAgreeAtAnyThreadCount(t *testing.T) {
	data := synthetic.Interactome(300, 1)
	for _, preset := range kernelPresets {
		one, err1 := laplacianScores(t.Context(), preset.Name, 1, data)
		three, err2 := laplacianScores(t.Context(), preset.Name, 3, data)
		if err := errors.Join(err1, err2); err != nil || !slices.Equal(one, three) {
			t.Errorf("%s: the thread count changed the scores (error %v)", preset.Name, err)
		}
	}
}

func TestLaplacianPresetsTakeAnyNetwork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		network := graphtest.Random(t, 12)
		n := network.Size()
		data := &interfaces.Dataset{Proteins: synthetic.Interactome(12, 0).Proteins[:n], Network: network}
		for _, preset := range kernelPresets {
			scores, err := laplacianScores(t.Context(), preset.Name, 1, data)
			if err != nil {
				t.Fatalf("%s: %v", preset.Name, err)
			}
			// L·1 = 0, so every row of (I + αL)⁻¹ adds up to 1.
			for row := range slices.Chunk(scores, max(n, 1)) {
				if sum := floats.Sum(row); !(math.Abs(sum-1) < 1e-9) {
					t.Fatalf("%s: a row adds up to %g", preset.Name, sum)
				}
			}
		}
	})
}

func TestLaplacianPresetsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, preset := range kernelPresets {
		if _, err := laplacianScores(ctx, preset.Name, 2, synthetic.Interactome(50, 1)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", preset.Name, err)
		}
	}
}

package equal

import (
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/domains"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/jaccard"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
)

func TestIsTheMeanOfTheScaledKernels(t *testing.T) {
	data := synthetic.Interactome(60, 1)
	dense := kerneltest.Formula(func(_ *interfaces.Dataset, a, b int32) float64 { return float64(a*b%7 - 3) })
	constant := kerneltest.Formula(func(*interfaces.Dataset, int32, int32) float64 { return 4 })
	factored := []interfaces.Kernel{adjacency.Adjacency{}, &jaccard.Kernel{}, neighborsum.NeighborSum{}, expression.Expression{}, domains.Domains{}}
	for _, c := range []struct {
		kernels    []interfaces.Kernel
		hasFactors bool
	}{{factored, true}, {append(factored[:2:2], constant), true}, {append(factored, dense), false}} {
		var scaled []func(a, b int32) float64
		for _, kernel := range c.kernels {
			scaled = append(scaled, kerneltest.Scaled(t, kernel, data))
		}
		e := &Equal{Env: interfaces.Env{Threads: 2}, Kernels: kerneltest.List(c.kernels...)}
		kerneltest.Expect(t, e, data, func(a, b int32) (mean float64) {
			for _, kernel := range scaled {
				mean += kernel(a, b) / float64(len(scaled))
			}
			return mean
		})
		m, _ := e.Similarity(t.Context(), data)
		if _, hasFactors := m.(interfaces.Factored); hasFactors != c.hasFactors {
			t.Errorf("a fusion of %d kernels has factors: %t", len(c.kernels), hasFactors)
		}
	}
}

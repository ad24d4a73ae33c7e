package shortpaths_test

import (
	"cmp"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/kernels/commonneighbors"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
	"github.com/ppilab/ppilab/plugins/kernels/resourceallocation"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
)

func TestTheColumnsAreTheKernelsOfTheirNames(t *testing.T) {
	const n = 7
	ctx, data, all := t.Context(), graphtest.Data("abc cd de ef df ag bg"), interfaces.Block{End: n}
	m, _ := shortpaths.Kernel{}.Similarity(ctx, data)
	got := [][]float64{make([]float64, n*n), make([]float64, n*n), make([]float64, n*n)}
	for j, kernel := range []interfaces.Kernel{commonneighbors.Kernel{}, resourceallocation.Kernel{}, l3.Kernel{}} {
		alone, _ := kernel.Similarity(ctx, data)
		want := make([]float64, n*n)
		if err := cmp.Or(alone.Rows(ctx, all, want), interfaces.FeaturesOf(m).FeatureRows(ctx, all, got)); err != nil || !floats.EqualApprox(got[j], want, 1e-12) {
			t.Errorf("column %d is %v, want %v (error %v)", j, got[j], want, err)
		}
	}
}

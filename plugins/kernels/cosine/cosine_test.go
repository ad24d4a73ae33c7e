package cosine

import (
	"context"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/kerneltest"
)

type given struct{ *interfaces.Vectors }

func (g given) Embed(context.Context, *interfaces.Dataset) (*interfaces.Vectors, error) {
	return g.Vectors, nil
}

func TestAMissingVectorGetsTheMeanCosine(t *testing.T) {
	vectors := &interfaces.Vectors{Rows: 4, Dim: 2, Data: []float32{2, 0, 3, 4, 0, -7, 0, 0}}
	want := [][]float64{
		{1, 0.6, 0, 1.6 / 3},
		{0.6, 1, -0.8, 0.8 / 3},
		{0, -0.8, 1, 0.2 / 3},
	}
	kerneltest.Expect(t, &Cosine{Of: given{vectors}}, nil, func(a, b int32) float64 { return want[min(a, b)][max(a, b)] })
}

func TestZeroVectorsScoreZero(t *testing.T) {
	kerneltest.Expect(t, &Cosine{Of: given{interfaces.NewVectors(3, 2)}}, nil, func(_, _ int32) float64 { return 0 })
}

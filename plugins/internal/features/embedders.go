package features

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// OfEmbedders returns a kernel for each embedder. Its score and first column is
// the cosine of two vectors. The others are the products and the absolute
// differences of the given number of principal components.
func OfEmbedders(env interfaces.Env, embedders []interfaces.Named[interfaces.Embedder], components int) []Kernel {
	kernels := make([]Kernel, len(embedders))
	for i, embedder := range embedders {
		kernels[i] = Kernel{Name: embedder.Name, Part: embedding{env, embedder.Part, components}}
	}
	return kernels
}

type embedding struct {
	env        interfaces.Env
	embedder   interfaces.Embedder
	components int
}

// Declaration answers [interfaces.Declared].
func (e embedding) Declaration() interfaces.Declaration { return interfaces.Declared(e.embedder) }

// An Embedded is the result of a kernel of [OfEmbedders].
type Embedded struct {
	interfaces.FeatureMatrix
	Vectors *interfaces.Vectors
}

func (e embedding) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	vectors, err := e.embedder.Embed(ctx, data)
	if err != nil {
		return nil, err
	}
	cosine, _, err := evidence.Cosines(ctx, e.env, vectors)
	if err != nil {
		return nil, err
	}
	leading, err := e.leading(ctx, vectors)
	if err != nil {
		return nil, err
	}
	names, columns := []string{"cosine"}, []interfaces.Matrix{cosine}
	for j, c := range leading {
		names = append(names, fmt.Sprint("product_", j+1), fmt.Sprint("difference_", j+1))
		columns = append(columns,
			interfaces.PairScores(len(c), func(a, b int32) float64 { return c[a] * c[b] }),
			interfaces.PairScores(len(c), func(a, b int32) float64 { return math.Abs(c[a] - c[b]) }))
	}
	return Embedded{interfaces.WithFeatures(cosine, interfaces.Features{Pair: names}, columns...), vectors}, nil
}

// leading returns the components with variance 1, or zeros where the vectors have no such direction.
func (e embedding) leading(ctx context.Context, vectors *interfaces.Vectors) ([][]float64, error) {
	if e.components == 0 {
		return nil, nil
	}
	projected, err := linalg.PrincipalComponents(ctx, e.env, vectors, e.components)
	if err != nil {
		return nil, err
	}
	const rounding = 1e-5
	components, total := make([][]float64, e.components), mat.Norm(projected, 2)
	for j := range components {
		components[j] = make([]float64, vectors.Rows)
		if j >= vectors.Dim {
			continue
		}
		column := mat.Col(nil, j, projected)
		if length := floats.Norm(column, 2); length > rounding*total {
			floats.ScaleTo(components[j], math.Sqrt(float64(vectors.Rows))/length, column)
		}
	}
	return components, nil
}

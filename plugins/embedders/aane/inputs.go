package aane

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// attributes is the matrix X of each protein's terms, with rows of length 1.
type attributes struct {
	terms     int
	ofProtein [][]int32
}

func newAttributes(annotations *interfaces.TermSets) attributes {
	x := attributes{terms: len(annotations.Terms)}
	for _, terms := range annotations.Direct {
		x.ofProtein = append(x.ofProtein, slices.DeleteFunc(slices.Clone(terms), func(t int32) bool {
			return annotations.Terms[t].Aspect == "C"
		}))
	}
	return x
}

// cosinesTimes returns S·y as X·(Xᵀ·y).
func (x attributes) cosinesTimes(y *mat.Dense) *mat.Dense {
	n, dimensions := y.Dims()
	byTerm, product := mat.NewDense(max(x.terms, 1), dimensions, nil), mat.NewDense(n, dimensions, nil)
	for i, terms := range x.ofProtein {
		for _, t := range terms {
			floats.AddScaled(byTerm.RawRowView(int(t)), 1/math.Sqrt(float64(len(terms))), y.RawRowView(i))
		}
	}
	for i, terms := range x.ofProtein {
		for _, t := range terms {
			floats.AddScaled(product.RawRowView(i), 1/math.Sqrt(float64(len(terms))), byTerm.RawRowView(int(t)))
		}
	}
	return product
}

// start returns the leading left singular vectors of B, the heaviest columns of
// the adjacency matrix, as B·V/σ from the eigenpairs of BᵀB.
func (p problem) start(ctx context.Context) (*mat.Dense, error) {
	const columnsPerDimension, tolerance = 10, 1e-4
	g := p.network
	hubs := graph.StrongestFirst(g)[:min(g.Size(), columnsPerDimension*p.Dimensions)]

	eigen, err := linalg.TopEigen(ctx, p.Env, len(hubs), p.Dimensions, tolerance, linalg.SparseOperator(p.Env, gram(g, hubs)))
	if err != nil {
		return nil, err
	}
	v := mat.NewDense(g.Size(), len(eigen.Values), nil)
	for d, value := range eigen.Values {
		if value <= 1e-12*eigen.Values[0] {
			break // B has no more rank
		}
		for k, hub := range hubs {
			v.Set(int(hub), d, eigen.Vectors.At(k, d)/math.Sqrt(value))
		}
	}
	left := mat.NewDense(g.Size(), len(eigen.Values), nil)
	return left, linalg.MulSparse(ctx, p.Env, left, g, v)
}

// gram returns the inner products of the given columns of g.
func gram(g *interfaces.Sparse, columns []int32) *interfaces.Sparse {
	var products []interfaces.Edge
	dense := make([]float64, g.Size())
	for a, column := range columns {
		for k, i := range g.Neighbors(column) {
			dense[i] = g.Weights(column)[k]
		}
		for b, other := range columns[:a+1] {
			sum, weights := 0.0, g.Weights(other)
			for k, i := range g.Neighbors(other) {
				sum += dense[i] * weights[k]
			}
			if sum > 0 {
				products = append(products, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: sum})
			}
		}
		clear(dense)
	}
	return interfaces.NewSparse(len(columns), products)
}

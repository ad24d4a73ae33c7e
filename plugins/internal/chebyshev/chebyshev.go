// Package chebyshev computes rows of a function of the adjacency matrix, f(A),
// from a Chebyshev series. A term costs one sparse product, and no eigenvector
// is needed.
package chebyshev

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

// Adjacency is a network without its weights, and with its largest eigenvalue.
type Adjacency struct {
	*interfaces.Sparse
	// Radius is the largest eigenvalue, or 1 if there is no edge.
	Radius float64
}

// NewAdjacency finds the network's largest eigenvalue.
func NewAdjacency(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (Adjacency, error) {
	a := graph.Unweighted(network)
	if a.EdgeCount() == 0 {
		return Adjacency{a, 1}, nil
	}
	eigen, err := linalg.TopEigen(ctx, env, a.Size(), 1, 1e-8, linalg.SparseOperator(env, a))
	if err != nil {
		return Adjacency{}, err
	}
	return Adjacency{a, math.Abs(eigen.Values[0])}, nil
}

// Matrix returns f(A). The series ends before the first term from which on all
// are smaller than tolerance times the largest.
func (a Adjacency) Matrix(f func(eigenvalue float64) float64, tolerance float64) Series {
	return Series{a, expand(func(t float64) float64 { return f(t * a.Radius) }, tolerance)}
}

// expand returns c with f(t) ≈ Σ cₖ·Tₖ(t) on [−1, 1].
func expand(f func(float64) float64, tolerance float64) []float64 {
	const nodes = 1024
	terms := make([]float64, nodes/2)
	for j := range nodes {
		angle := math.Pi * (float64(j) + 0.5) / nodes
		value := f(math.Cos(angle))
		for k := range terms {
			terms[k] += 2 * value * math.Cos(float64(k)*angle) / nodes
		}
	}
	terms[0] /= 2
	least := tolerance * floats.Norm(terms, math.Inf(1))
	for len(terms) > 1 && math.Abs(terms[len(terms)-1]) < least {
		terms = terms[:len(terms)-1]
	}
	return terms
}

// A Series is f(A) as an [interfaces.Matrix].
type Series struct {
	Adjacency
	terms []float64
}

// Close implements [interfaces.Matrix].
func (m Series) Close() error { return nil }

// Strip returns the sources' rows of f(A), from the column first on. It is Clenshaw's
// recurrence, bₖ = cₖ·e + 2(A/ρ)·bₖ₊₁ − bₖ₊₂, whose last step has 1 for the 2.
func (m Series) Strip(ctx context.Context, sources []int32, first int) *strip.Strip {
	newer, older := strip.New(m.Size(), len(sources)), strip.New(m.Size(), len(sources))
	for k := len(m.terms) - 1; k >= 0 && ctx.Err() == nil; k-- {
		if k == 0 {
			older.Step(m.Sparse, newer, first, 1/m.Radius, -1)
		} else if k < len(m.terms)-1 {
			older.Step(m.Sparse, newer, 0, 2/m.Radius, -1)
		}
		for i, x := range sources {
			older.Add(x, i, m.terms[k])
		}
		newer, older = older, newer
	}
	older.Free()
	return newer
}

// Rows implements [interfaces.Matrix].
func (m Series) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return paths.EachStrip(ctx, block, m.Size(), dst, func(sources []int32, first int, dst []float64) {
		rows := m.Strip(ctx, sources, first)
		rows.CopyTo(dst, m.Size(), first)
		rows.Free()
	})
}

// Entries implements [interfaces.Matrix].
func (m Series) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return paths.InStrips(ctx, m.Size(), pairs, func(sources []int32) *strip.Strip { return m.Strip(ctx, sources, 0) },
		func(place int32, value float64) { dst[place] = value })
}

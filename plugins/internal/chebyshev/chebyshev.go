// Package chebyshev computes rows of a function of the adjacency matrix, f(A),
// from a Chebyshev series. A term costs one sparse product, and no eigenvector
// is needed.
package chebyshev

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// lanes is the number of rows that share a pass over the network.
const lanes = 16

// Adjacency is a network without its weights, and with its largest eigenvalue.
type Adjacency struct {
	*interfaces.Sparse
	// Radius is the largest eigenvalue, or 1 if there is no edge.
	Radius float64
}

// NewAdjacency finds the network's largest eigenvalue.
func NewAdjacency(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (Adjacency, error) {
	a := &interfaces.Sparse{Start: network.Start, Index: network.Index, Value: slices.Repeat([]float64{1}, len(network.Index))}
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
func (a Adjacency) Matrix(f func(eigenvalue float64) float64, tolerance float64) interfaces.Matrix {
	m := &series{Adjacency: a, terms: expand(func(t float64) float64 { return f(t * a.Radius) }, tolerance)}
	m.buffers.New = func() any { return &[2][]float64{make([]float64, a.Size()*lanes), make([]float64, a.Size()*lanes)} }
	return m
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

type series struct {
	Adjacency
	terms   []float64
	buffers sync.Pool
}

func (m *series) Close() error { return nil }

// columns calls use with f(A) for up to lanes sources, where the entry (y,
// sources[i]) is at y*len(sources) + i. It is Clenshaw's recurrence,
// bₖ = cₖ·e + 2(A/ρ)·bₖ₊₁ − bₖ₊₂, whose last step has 1 for the 2.
func (m *series) columns(ctx context.Context, sources []int32, use func(values []float64)) error {
	buffers, width := m.buffers.Get().(*[2][]float64), len(sources)
	defer m.buffers.Put(buffers)
	newer, older := buffers[0][:m.Size()*width], buffers[1][:m.Size()*width]
	clear(newer)
	clear(older)
	sum := make([]float64, width)
	for k := len(m.terms) - 1; k >= 0; k-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		scale := float64(1+min(k, 1)) / m.Radius
		for y := range int32(m.Size()) {
			simd.CombineRows(sum, newer, width, m.Neighbors(y), m.Weights(y))
			row := older[int(y)*width:][:len(sum)]
			for i, value := range sum {
				row[i] = scale*value - row[i]
			}
		}
		for i, x := range sources {
			older[int(x)*width+i] += m.terms[k]
		}
		newer, older = older, newer
	}
	use(newer)
	return nil
}

func (m *series) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := m.Size()
	for start := block.Start; start < block.End; start += lanes {
		sources := make([]int32, min(lanes, block.End-start))
		for i := range sources {
			sources[i] = int32(start + i)
		}
		rows := dst[(start-block.Start)*n:]
		err := m.columns(ctx, sources, func(values []float64) {
			for i := range sources {
				for y := block.FirstColumn(start); y < n; y++ {
					rows[i*n+y] = values[y*len(sources)+i]
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *series) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	for fans := range slices.Chunk(paths.Fans(m.Sparse, pairs), lanes) {
		sources := make([]int32, len(fans))
		for i, fan := range fans {
			sources[i] = fan.Source
		}
		err := m.columns(ctx, sources, func(values []float64) {
			for i, fan := range fans {
				for k, y := range fan.Targets {
					dst[fan.Places[k]] = values[int(y)*len(fans)+i]
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

package paths

import (
	"context"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// A Describer gives several symmetric features of the pairs of one protein at a
// time. It has buffers of its own, and only one goroutine uses it at a time.
type Describer interface {
	// From makes a the protein of the pairs that follow.
	From(a int32)
	// To writes the features of the pair with b into row, which is zero.
	To(b int32, row []float64)
}

// Describe returns the matrix with the given features. Its score is the one given
// or, if that is nil, the first feature.
func Describe(network *interfaces.Sparse, score interfaces.Matrix, features interfaces.Features, newDescriber func() Describer) interfaces.FeatureMatrix {
	m := &described{score, network, features, sync.Pool{New: func() any { return newDescriber() }}}
	if score == nil {
		m.Matrix = firstFeature{m}
	}
	return m
}

type described struct {
	interfaces.Matrix
	network    *interfaces.Sparse
	features   interfaces.Features
	describers sync.Pool
}

func (m *described) Features() interfaces.Features { return m.features }

func (m *described) Factors(ctx context.Context) (*interfaces.Factors, error) {
	return interfaces.FactorsOf(ctx, m.Matrix)
}

func (m *described) FeatureRows(ctx context.Context, block interfaces.Block, dst [][]float64) error {
	d, row, n := m.describers.Get().(Describer), make([]float64, len(m.features.Pair)), m.network.Size()
	defer m.describers.Put(d)
	for a := block.Start; a < block.End && ctx.Err() == nil; a++ {
		d.From(int32(a))
		for b := block.FirstColumn(a); b < n; b++ {
			describeInto(d, int32(b), row, dst, (a-block.Start)*n+b)
		}
	}
	return ctx.Err()
}

func (m *described) FeatureEntries(ctx context.Context, pairs []interfaces.Pair, dst [][]float64) error {
	d, row := m.describers.Get().(Describer), make([]float64, len(m.features.Pair))
	defer m.describers.Put(d)
	for _, fan := range Fans(m.network, pairs) {
		d.From(fan.Source)
		for i, b := range fan.Targets {
			describeInto(d, b, row, dst, int(fan.Places[i]))
		}
	}
	return ctx.Err()
}

func describeInto(d Describer, b int32, row []float64, dst [][]float64, place int) {
	clear(row)
	d.To(b, row)
	for j, column := range dst {
		column[place] = row[j]
	}
}

type firstFeature struct{ of *described }

func (m firstFeature) Size() int    { return m.of.network.Size() }
func (m firstFeature) Close() error { return nil }

func (m firstFeature) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return m.of.FeatureRows(ctx, block, [][]float64{dst})
}

func (m firstFeature) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return m.of.FeatureEntries(ctx, pairs, [][]float64{dst})
}

// SetRow replaces the reach by row v of a matrix with positive values.
func (r *Reach) SetRow(m *interfaces.Sparse, v int32) {
	r.Clear()
	r.AddRow(m, v, 1)
}

// Dot returns the product of the reach with row v of a matrix.
func (r *Reach) Dot(m *interfaces.Sparse, v int32) (sum float64) {
	weights := m.Weights(v)
	for k, u := range m.Neighbors(v) {
		sum += r.Value[u] * weights[k]
	}
	return sum
}

package linalg

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// FromFactors returns the n by n matrix that has the given factors, and offers
// them in turn. It is exactly symmetric, its Rows and Entries agree to the bit,
// and whole-numbered factors give exact values.
func FromFactors(ctx context.Context, env interfaces.Env, n int, factors interfaces.Factors) (interfaces.Matrix, error) {
	m := &factored{n: n, factors: factors}
	if factors.U == nil {
		return m, nil
	}
	var err error
	if m.lowRank, err = newLowRank(ctx, env, factors.U, factors.C); err != nil {
		return nil, err
	}
	return m, nil
}

// FromSparse is [FromFactors] for a matrix with no low-rank part.
func FromSparse(s *interfaces.Sparse) interfaces.Matrix {
	return &factored{n: s.Size(), factors: interfaces.Factors{Sparse: s}}
}

type factored struct {
	n       int
	factors interfaces.Factors
	lowRank *lowRank
}

func (m *factored) Size() int    { return m.n }
func (m *factored) Close() error { return nil }

func (m *factored) Factors(context.Context) (*interfaces.Factors, error) { return &m.factors, nil }

func (m *factored) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if m.lowRank != nil {
		m.lowRank.rows(block, dst)
	} else {
		clear(dst[:block.Len()*m.n])
	}
	if s := m.factors.Sparse; s != nil {
		for i := block.Start; i < block.End; i++ {
			row, weights := dst[(i-block.Start)*m.n:], s.Weights(int32(i))
			for k, j := range s.Neighbors(int32(i)) {
				row[j] += weights[k]
			}
		}
	}
	return ctx.Err()
}

func (m *factored) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if m.lowRank != nil {
		m.lowRank.entries(pairs, dst)
	} else {
		clear(dst[:len(pairs)])
	}
	if s := m.factors.Sparse; s != nil {
		for i, pair := range pairs {
			dst[i] += s.At(pair.A, pair.B)
		}
	}
	return ctx.Err()
}

// FromUpper returns the symmetric matrix that has the upper triangle of a.
func FromUpper(a *mat.Dense) interfaces.Matrix { return dense{a} }

type dense struct{ values *mat.Dense }

func (m dense) Size() int    { return m.values.RawMatrix().Rows }
func (m dense) Close() error { return nil }

func (m dense) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := m.Size()
	for i := block.Start; i < block.End; i++ {
		copy(dst[(i-block.Start)*n+i:], m.values.RawRowView(i)[i:])
	}
	for j := 0; j < block.End && !block.Upper; j++ {
		row := m.values.RawRowView(j)
		for i := max(block.Start, j+1); i < block.End; i++ {
			dst[(i-block.Start)*n+j] = row[i]
		}
	}
	return ctx.Err()
}

func (m dense) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	for i, pair := range pairs {
		dst[i] = m.values.At(int(min(pair.A, pair.B)), int(max(pair.A, pair.B)))
	}
	return ctx.Err()
}

// ToDense returns all n² values of m, which has at least one row. Callers check
// first that they fit in memory.
func ToDense(ctx context.Context, env interfaces.Env, m interfaces.Matrix) (*mat.Dense, error) {
	all, err := ToUpper(ctx, env, m)
	if err != nil {
		return nil, err
	}
	return all, mirror(ctx, env, all)
}

// ToUpper is [ToDense] for the upper triangle alone. The system need not supply
// memory for the rest until it is touched.
func ToUpper(ctx context.Context, env interfaces.Env, m interfaces.Matrix) (*mat.Dense, error) {
	n := m.Size()
	values, blocks := make([]float64, n*n), interfaces.Blocks(n, true)
	return mat.NewDense(n, n, values), env.Parallel(ctx, len(blocks), func(_, i int) error {
		return m.Rows(ctx, blocks[i], values[blocks[i].Start*n:blocks[i].End*n])
	})
}

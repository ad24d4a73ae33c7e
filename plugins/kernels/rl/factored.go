package rl

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

// invertFactored handles K = S + U·C·Uᵀ. Then I + αL = B − αU·C·Uᵀ with the
// sparse B = I + αD − αS, and by Woodbury's identity its inverse is
//
//	B⁻¹ + Z·(I − αC·Uᵀ·Z)⁻¹·αC·Zᵀ, where Z = B⁻¹U.
func (r *RL) invertFactored(ctx context.Context, n int, k interfaces.Factors) (interfaces.Matrix, error) {
	k.Sparse = cmp.Or(k.Sparse, interfaces.NewSparse(n, nil))
	degrees, alpha, err := r.laplacian(n, false, func(dst, x []float64) error { return linalg.MulVector(ctx, r.Env, dst, k, x) })
	if err != nil {
		return nil, err
	}
	sparse, err := newSeries(ctx, r.Env, k.Sparse, degrees, alpha)
	if err != nil {
		return nil, err
	}
	if k.U == nil {
		sparse.reachAllPairs()
	}
	if sparse.slowerThanDense() && r.checkDense(n) == nil {
		return nil, errUseDense
	}
	correction, err := r.woodbury(ctx, sparse, k, alpha)
	if err != nil {
		return nil, err
	}
	lowRank, err := linalg.FromFactors(ctx, r.Env, n, correction)
	if err != nil {
		return nil, err
	}
	return &inverse{lowRank, sparse, r.Env}, nil
}

// woodbury returns what the low-rank part of k adds to B⁻¹.
func (r *RL) woodbury(ctx context.Context, sparse *series, k interfaces.Factors, alpha float64) (interfaces.Factors, error) {
	if k.U == nil {
		return interfaces.Factors{}, nil
	}
	z, err := sparse.solve(ctx, r.Env, k.U)
	if err != nil {
		return interfaces.Factors{}, err
	}
	inner, err := linalg.Inner(ctx, r.Env, k.U, z)
	if err != nil {
		return interfaces.Factors{}, err
	}
	var scaled, middle mat.Dense
	scaled.Scale(alpha, k.C)
	system, err := linalg.Product(ctx, r.Env, &scaled, inner)
	if err != nil {
		return interfaces.Factors{}, err
	}
	system.Scale(-1, system)
	for i := range k.C.SymmetricDim() {
		system.Set(i, i, 1+system.At(i, i))
	}
	if middle.Solve(system, &scaled) != nil {
		return interfaces.Factors{}, errUseDense
	}
	return interfaces.Factors{U: z, C: linalg.Symmetric(&middle)}, nil
}

// inverse is a low-rank matrix plus B⁻¹, whose rows are solved when asked for.
type inverse struct {
	interfaces.Matrix
	sparse *series
	env    interfaces.Env
}

func (m *inverse) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if err := m.Matrix.Rows(ctx, block, dst); err != nil {
		return err
	}
	return paths.EachStrip(ctx, block, m.Size(), dst, func(sources []int32, first int, dst []float64) {
		rows := m.sparse.rows(ctx, sources, first)
		rows.AddTo(dst, m.sparse.scale, first)
		rows.Free()
	})
}

func (m *inverse) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if err := m.Matrix.Entries(ctx, pairs, dst); err != nil {
		return err
	}
	return paths.InStrips(ctx, m.Size(), pairs, func(sources []int32) *strip.Strip { return m.sparse.rows(ctx, sources, 0) },
		func(place int32, value float64) { dst[place] += float64(m.sparse.scale[pairs[place].B] * value) })
}

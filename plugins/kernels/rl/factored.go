package rl

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// invertFactored handles K = S + U·C·Uᵀ. Then I + αL = B − αU·C·Uᵀ with the
// sparse B = I + αD − αS, and by Woodbury's identity its inverse is
//
//	B⁻¹ + Z·(I − αC·Uᵀ·Z)⁻¹·αC·Zᵀ, where Z = B⁻¹U.
func (r *RL) invertFactored(ctx context.Context, n int, k interfaces.Factors) (interfaces.Matrix, error) {
	k.Sparse = cmp.Or(k.Sparse, interfaces.NewSparse(n, nil))
	degrees, alpha, err := r.laplacian(n, func(dst, x []float64) error { return linalg.MulVector(ctx, r.Env, dst, k, x) })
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
	n := m.Size()
	row := func(a int32) []float64 { return dst[(int(a)-block.Start)*n:][:n] }
	for a := int32(block.Start); a < int32(block.End); a++ {
		row(a)[a] += m.sparse.scale[a] * m.sparse.scale[a]
	}
	for sources := range slices.Chunk(m.sparse.linkedIn(block.Start, block.End), stripWidth) {
		err := m.sparse.walk(ctx, sources, block.FirstColumn(int(sources[0])), func(s *strip) { s.addTo(row) })
		if err != nil {
			return err
		}
	}
	return nil
}

// Entries solves the row of each pair's first protein, once for all its pairs.
func (m *inverse) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if err := m.Matrix.Entries(ctx, pairs, dst); err != nil {
		return err
	}
	pairsOf := map[int32][]int{}
	for i, p := range pairs {
		if p.A == p.B {
			dst[i] += m.sparse.scale[p.A] * m.sparse.scale[p.A]
		}
		if m.sparse.component[p.A] == m.sparse.component[p.B] {
			pairsOf[min(p.A, p.B)] = append(pairsOf[min(p.A, p.B)], i)
		}
	}
	sources := slices.DeleteFunc(slices.Sorted(maps.Keys(pairsOf)), func(a int32) bool { return m.sparse.step.Degree(a) == 0 })
	return m.env.ParallelRanges(ctx, len(sources), stripWidth, func(_, start, end int) error {
		return m.sparse.walk(ctx, sources[start:end], int(sources[start]), func(s *strip) {
			for column, a := range s.sources {
				for _, i := range pairsOf[a] {
					dst[i] += s.at(column, max(pairs[i].A, pairs[i].B))
				}
			}
		})
	})
}

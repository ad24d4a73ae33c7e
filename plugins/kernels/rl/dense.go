package rl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

func (r *RL) checkDense(n int) error {
	job := fmt.Sprintf("rl of a dense kernel on %d proteins", n)
	return r.CheckMemory(8*float64(n)*float64(n), job, "use fewer proteins, or only kernels that are sparse or low-rank")
}

func (r *RL) invertDense(ctx context.Context, kernel interfaces.Matrix) (interfaces.Matrix, error) {
	n := kernel.Size()
	if err := r.checkDense(n); err != nil {
		return nil, err
	}
	m, err := linalg.ToUpper(ctx, r.Env, kernel)
	if err != nil {
		return nil, err
	}
	var negative atomic.Bool
	err = r.Parallel(ctx, n, func(_, i int) error {
		m.Set(i, i, 0) // the diagonal cancels in L
		if slices.ContainsFunc(m.RawRowView(i)[i:], func(value float64) bool { return value < 0 }) {
			negative.Store(true)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	degrees, alpha, err := r.laplacian(n, !negative.Load(), func(dst, x []float64) error { return linalg.MulUpper(ctx, r.Env, dst, m, x) })
	if err != nil {
		return nil, err
	}
	if err := linalg.ScaleUpper(ctx, r.Env, m, -alpha); err != nil {
		return nil, err
	}
	for i, degree := range degrees {
		m.Set(i, i, 1+alpha*degree)
	}
	if err := linalg.InverseRoot(ctx, r.Env, m, "inverting the Laplacian"); err != nil {
		return nil, err
	}
	return &denseInverse{Matrix: linalg.FromUpper(m), env: r.Env, values: m}, nil
}

// denseInverse is U·Uᵀ for a triangular U. That product is a third of the work of
// inverting, and the best pairs can do without it, so it waits until scores are asked for.
type denseInverse struct {
	interfaces.Matrix // reads values
	env               interfaces.Env
	values            *mat.Dense // U, or once squared the scores

	mutex   sync.Mutex
	squared bool
	err     error // of squaring, which cannot be taken up again
}

func (m *denseInverse) square(ctx context.Context) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !m.squared && ctx.Err() == nil {
		m.squared, m.err = true, linalg.SquareUpper(ctx, m.env, m.values)
	}
	return cmp.Or(m.err, ctx.Err())
}

func (m *denseInverse) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if err := m.square(ctx); err != nil {
		return err
	}
	return m.Matrix.Rows(ctx, block, dst)
}

func (m *denseInverse) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if err := m.square(ctx); err != nil {
		return err
	}
	return m.Matrix.Entries(ctx, pairs, dst)
}

// errLooseBound says that squaring is sooner done than scoring the pairs that the bound leaves.
var errLooseBound = errors.New("too few pairs are ruled out")

// Top gives the very list of a full scan, and scores only the pairs that may be on it.
func (m *denseInverse) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	const costOfPair = 200 // scored alone, in pairs of the whole product
	m.mutex.Lock()
	defer m.mutex.Unlock()
	n := m.Size()
	var budget atomic.Int64
	if budget.Store(int64(n * n / 2 / costOfPair)); m.squared || int64(k) > budget.Load() {
		return nil, false, nil
	}
	diagonal, tails := make([]float64, n), make([]float64, n)
	err := m.env.Parallel(ctx, n, func(_, b int) error {
		row := m.values.RawRowView(b)
		diagonal[b], tails[b] = row[b], floats.Dot(row[b+1:], row[b+1:])
		return nil
	})
	if err != nil {
		return nil, true, err
	}
	lists := slices.Repeat([]rank.List{rank.NewList(k)}, m.env.Workers())
	// The last rows are the cheapest to score, so they set the first floors.
	err = m.env.Parallel(ctx, n, func(worker, i int) error {
		a, list := n-1-i, &lists[worker]
		for _, b := range mayReach(list.Floor, m.values.RawRowView(a), a, diagonal, tails) {
			if omitted.Has(int32(a), int32(b)) {
				continue
			}
			if budget.Add(-1) < 0 {
				return errLooseBound
			}
			var dots [4]float64
			x, y := m.values.RawRowView(a)[b:], m.values.RawRowView(b)[b:]
			if simd.FourDots(&dots, &[4][]float64{x, x, x, x}, &[4][]float64{y, y, y, y}); dots[0] >= list.Floor {
				list.Add(interfaces.Pair{A: int32(a), B: int32(b)}, dots[0])
			}
		}
		return nil
	})
	if errors.Is(err, errLooseBound) {
		return nil, false, nil
	}
	return rank.Merged(k, lists...), true, err
}

// mayReach returns the proteins b after a whose score with it may reach the floor. That
// score is U[a,b]·U[b,b] plus the product of the two rows' tails beyond column b, which is
// at most the product of their lengths. Tails holds the squared length for each b.
func mayReach(floor float64, row []float64, a int, diagonal, tails []float64) (partners []int) {
	const slack = 1e-9 // far more than is rounded
	tail := 0.0
	for b := len(row) - 1; b > a; b-- {
		first := row[b] * diagonal[b]
		if gap := floor - first - slack*math.Abs(first); gap <= 0 || gap*gap <= (1+slack)*tail*tails[b] {
			partners = append(partners, b)
		}
		tail += row[b] * row[b]
	}
	return partners
}

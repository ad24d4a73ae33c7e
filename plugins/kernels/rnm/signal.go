package rnm

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/chebyshev"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// signal returns S = Q diag|λ| Qᵀ, by the cheaper of two ways. Both round off the
// corner of |λ| by at most 0.3, which is small beside a noise of at least 3.
func signal(ctx context.Context, env interfaces.Env, a chebyshev.Adjacency) (*mat.Dense, error) {
	const costOfNewton = 0.6 // times n², in entries of a sparse product
	n, terms := float64(a.Size()), max(2*a.Radius, 100)
	if terms*float64(len(a.Index)) > costOfNewton*n*n {
		return signalByNewton(ctx, env, a, a.Radius/terms/2)
	}
	return signalBySeries(ctx, env, a, terms)
}

// signalBySeries takes about so many terms, and is off by 0.6·ρ/terms at λ = 0.
func signalBySeries(ctx context.Context, env interfaces.Env, a chebyshev.Adjacency, terms float64) (*mat.Dense, error) {
	return linalg.ToDense(ctx, env, a.Matrix(math.Abs, 1/(terms*terms)))
}

// signalByNewton finds S as the root of A², by X ← (X + A²X⁻¹)/2. Each step is
// scaled to centre the ratios x/|λ| for |λ| from least up, so that three inverses
// are enough (Higham, Functions of Matrices, 2008, chapter 6).
func signalByNewton(ctx context.Context, env interfaces.Env, a chebyshev.Adjacency, least float64) (*mat.Dense, error) {
	const precision = 1e-3
	n, guess := a.Size(), math.Sqrt(least*a.Radius)
	x, inverse, half := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		x.Set(i, i, guess)
		inverse.Set(i, i, 1/guess)
	}
	// The ratios lie between 1/spread and spread.
	for spread := a.Radius / guess; ; {
		if err := cmp.Or(linalg.MulSparse(ctx, env, half, a.Sparse, inverse), linalg.MulSparse(ctx, env, inverse, a.Sparse, half)); err != nil {
			return nil, err
		}
		spread = math.Sqrt((spread + 1/spread) / 2)
		floats.Add(x.RawMatrix().Data, inverse.RawMatrix().Data)
		floats.Scale(0.5/spread, x.RawMatrix().Data)
		if spread < 1+precision {
			return x, nil
		}
		inverse.Copy(x)
		if err := linalg.Invert(ctx, env, inverse, "finding the signal"); err != nil {
			return nil, err
		}
	}
}

package rnm

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/chebyshev"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

func TestBothSignalsHaveTheMagnitudesOfTheEigenvalues(t *testing.T) {
	ctx, env := t.Context(), interfaces.Env{}
	rapid.Check(t, func(t *rapid.T) {
		a, err := chebyshev.NewAdjacency(ctx, env, graphtest.Random(t, 50))
		if err != nil {
			t.Fatal(err)
		}
		dense, err1 := linalg.ToDense(ctx, env, linalg.FromSparse(a.Sparse))
		eigen, err2 := linalg.AllEigen(linalg.Symmetric(dense))
		bySeries, err3 := signalBySeries(ctx, env, a, 100)
		byNewton, err4 := signalByNewton(ctx, env, a, a.Radius/200)
		if err := errors.Join(err1, err2, err3, err4); err != nil {
			t.Fatal(err)
		}
		for _, s := range []*mat.Dense{bySeries, byNewton} {
			for i, lambda := range eigen.Values {
				q := eigen.Vectors.ColView(i)
				var gap mat.VecDense
				gap.MulVec(s, q)
				if gap.AddScaledVec(&gap, -math.Abs(lambda), q); !(gap.Norm(2) < 0.007*a.Radius) {
					t.Fatalf("off by %g at λ = %g, with ρ = %g", gap.Norm(2), lambda, a.Radius)
				}
			}
		}
	})
}

package association

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

// The oracle is the closed form on the connected proteins, without the rotation to principal axes.
func TestTheRegressionIgnoresProteinsWithoutPartners(t *testing.T) {
	const n, dim = 6, 2
	network := interfaces.NewSparse(n, slices.Collect(graphtest.Data("ab ac ad cd").Network.Edges()))
	vectors := &interfaces.Vectors{Rows: n, Dim: dim, Data: []float32{13, 14, 7, 6, 10, 12, 10, 8, 15, 10, 5, 10}}
	units := mat.NewDense(n, dim+1, []float64{0.6, 0.8, 1, -0.6, -0.8, 1, 0, 1, 1, 0, -1, 1, 1, 0, 1, -1, 0, 1})
	z, a := units.Slice(0, 4, 0, dim+1), mat.NewSymDense(4, nil)
	for e := range network.Edges() {
		a.SetSym(int(e.A), int(e.B), math.Pow(float64((network.Degree(e.A)+3)*(network.Degree(e.B)+3)), -hubDiscount))
	}
	var gram, hat, want mat.Dense
	gram.Mul(z.T(), z)
	gram.Add(&gram, mat.NewDiagDense(dim+1, []float64{ridge, ridge, ridge}))
	if err := hat.Solve(&gram, z.T()); err != nil {
		t.Fatal(err)
	}
	want.Product(units, &hat, a, hat.T(), units.T())

	f, got := features.NewFamily(network), mat.NewDense(n, n, nil)
	d, err := newDirections(t.Context(), interfaces.Env{}, "v", vectors)
	if err == nil {
		err = d.addRegression(t.Context(), interfaces.Env{}, f)
	}
	if err == nil {
		err = f.Sum("v_bilinear").Rows(t.Context(), interfaces.Block{End: n}, got.RawMatrix().Data)
	}
	if err != nil || !mat.EqualApprox(got, &want, 1e-7) {
		t.Errorf("got\n%.5f\nwant\n%.5f\n(error %v)", mat.Formatted(got), mat.Formatted(&want), err)
	}
}

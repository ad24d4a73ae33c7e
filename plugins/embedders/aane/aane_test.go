package aane

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// denseAANE follows the paper with a full SVD, the n by n cosines, and a linear
// system for each row. The network has at most ten proteins a dimension.
func denseAANE(m AANE, data *interfaces.Dataset) *mat.Dense {
	n, d, terms := len(data.Proteins), m.Dimensions, data.Terms[interfaces.GO]
	w, x := mat.NewDense(n, n, nil), mat.NewDense(n, len(terms.Terms), nil)
	for i := range n {
		for j := range n {
			w.Set(i, j, data.Network.At(int32(i), int32(j)))
		}
		for _, t := range terms.Direct[i] {
			if terms.Terms[t].Aspect != "C" {
				x.Set(i, int(t), 1)
			}
		}
		floats.Scale(1/max(floats.Norm(x.RawRowView(i), 2), 1), x.RawRowView(i))
	}
	var svd mat.SVD
	var left, s mat.Dense
	svd.Factorize(w, mat.SVDThin)
	svd.UTo(&left)
	s.Mul(x, x.T())
	h, z, u := mat.DenseCopyOf(left.Slice(0, n, 0, d)), mat.DenseCopyOf(left.Slice(0, n, 0, d)), mat.NewDense(n, d, nil)
	update := func(free, fixed *mat.Dense, sign float64) {
		for i := range n {
			var system mat.Dense
			var right mat.VecDense
			system.Mul(fixed.T(), fixed)
			system.Scale(2, &system)
			right.MulVec(fixed.T(), s.RowView(i))
			right.ScaleVec(2, &right)
			right.AddScaledVec(&right, m.Rho, fixed.RowView(i))
			right.AddScaledVec(&right, sign*m.Rho, u.RowView(i))
			shift := m.Rho
			for j := range n {
				if w.At(i, j) > 0 {
					c := m.Lambda * w.At(i, j) / floats.Distance(free.RawRowView(i), fixed.RawRowView(j), 2)
					right.AddScaledVec(&right, c, fixed.RowView(j))
					shift += c
				}
			}
			for k := range d {
				system.Set(k, k, system.At(k, k)+shift)
			}
			_ = mat.NewVecDense(d, free.RawRowView(i)).SolveVec(&system, &right) // positive definite
		}
	}
	update(h, z, -1)
	for range m.Iterations - 1 {
		update(z, h, +1)
		u.Add(u, h)
		u.Sub(u, z)
		update(h, z, -1)
	}
	return h
}

func TestAgreesWithTheDenseMethod(t *testing.T) {
	data, rng := synthetic.Interactome(60, 1), interfaces.Env{}.Rand(0)
	// A path through all proteins keeps every start away from 0, where rounding decides.
	edges := slices.Collect(data.Network.Edges())
	for i := range int32(59) {
		edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: i, B: i + 1}, Weight: 1 - rng.Float64()})
	}
	data.Network = interfaces.NewSparse(60, edges)
	method := AANE{Dimensions: 8, Lambda: 0.1, Rho: 5, Iterations: 3}
	got, err := method.Embed(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	// Vectors are defined up to a rotation, so their inner products are compared.
	want := denseAANE(method, data)
	for i := range got.Rows {
		for j := range got.Rows {
			product := 0.0
			for d, value := range got.Row(i) {
				product += float64(value * got.Row(j)[d])
			}
			if expected := mat.Dot(want.RowView(i), want.RowView(j)); !(math.Abs(product-expected) < 2e-3) {
				t.Fatalf("the product of %d and %d is %g, want %g", i, j, product, expected)
			}
		}
	}
}

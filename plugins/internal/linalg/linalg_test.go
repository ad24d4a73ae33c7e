package linalg

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

var threads = interfaces.Env{Threads: 3}

func random(rows, columns int) *mat.Dense {
	rng := rand.New(rand.NewPCG(uint64(rows), uint64(columns)))
	m := mat.NewDense(rows, columns, nil)
	m.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, m)
	return m
}

func gonumProduct(factors ...mat.Matrix) *mat.Dense {
	var product mat.Dense
	product.Product(factors...)
	return &product
}

func identity(n int) mat.Matrix {
	ones := make([]float64, n)
	floats.AddConst(1, ones)
	return mat.NewDiagDense(n, ones)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectClose(t *testing.T, what string, err error, got, want mat.Matrix) {
	t.Helper()
	if rows, columns := want.Dims(); err != nil || !mat.EqualApprox(got, want, 1e-9) {
		t.Errorf("%s of %d by %d is wrong (error %v)", what, rows, columns, err)
	}
}

func TestProductsEqualGonum(t *testing.T) {
	for _, shape := range [][3]int{{1, 1, 1}, {6, 3, 8}, {7, 1, 9}, {1, 300, 5}, {101, 530, 37}, {200, 20, 110}} {
		m, k, n := shape[0], shape[1], shape[2]
		for _, a := range []mat.Matrix{random(m, k), random(k, m).T(), Columns(random(m, k+2), 1, k+1)} {
			for _, b := range []mat.Matrix{random(k, n), random(n, k).T()} {
				got, err := Product(t.Context(), threads, a, b)
				expectClose(t, "Product", err, got, gonumProduct(a, b))
				if !mat.Equal(got, must(Product(t.Context(), interfaces.Env{}, a, b))) {
					t.Error("the thread count changes a product")
				}
			}
		}
		a := random(k, m)
		for _, b := range []*mat.Dense{a, random(k, n)} {
			got, err := Inner(t.Context(), threads, a, b)
			expectClose(t, "Inner", err, got, gonumProduct(a.T(), b))
		}
	}
}

func TestMulSparseEqualsGonum(t *testing.T) {
	network := synthetic.Interactome(600, 1).Network
	x, got := random(600, 45), random(600, 45)
	err := MulSparse(t.Context(), threads, got, network, x)
	expectClose(t, "MulSparse", err, got, gonumProduct(must(ToDense(t.Context(), threads, FromSparse(network))), x))
}

func TestMulUpperAndSpectralRadius(t *testing.T) {
	const n = 300
	a, x, got := random(n, n), random(n, 1), random(n, 1)
	mul := func(dst, x []float64) error { return MulUpper(t.Context(), threads, dst, a, x) }
	expectClose(t, "MulUpper", mul(got.RawMatrix().Data, x.RawMatrix().Data), got, gonumProduct(Symmetric(a), x))
	if got, want := must(SpectralRadius(n, mul)), math.Abs(must(AllEigen(Symmetric(a))).Values[0]); math.Abs(got-want) > 1e-9*want {
		t.Errorf("the spectral radius is %g, want %g", got, want)
	}
}

// The graphs are mostly disconnected, so the largest eigenvalue often lies away from the largest degree.
func TestSemidefiniteRadiusOfLaplacians(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, weighted := rapid.IntRange(1, 120).Draw(t, "n"), rapid.Bool().Draw(t, "weighted")
		rng := interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
		laplacian, degrees, parts := mat.NewSymDense(n, nil), make([]float64, n), 1+rng.IntN(8)
		for range rng.IntN(6 * n) {
			i, j, weight := rng.IntN(n), rng.IntN(n), 1.0
			if weighted {
				weight = rng.ExpFloat64()
			}
			if i != j && i%parts == j%parts {
				laplacian.SetSym(i, j, laplacian.At(i, j)-weight)
				degrees[i], degrees[j] = degrees[i]+weight, degrees[j]+weight
			}
		}
		for i, degree := range degrees {
			laplacian.SetSym(i, i, degree)
		}
		got := must(SemidefiniteRadius(degrees, func(dst, x []float64) error {
			mat.NewVecDense(n, dst).MulVec(laplacian, mat.NewVecDense(n, x))
			return nil
		}))
		if want := must(AllEigen(laplacian)).Values[0]; math.Abs(got-want) > 1e-10*want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestInvert(t *testing.T) {
	for _, n := range []int{1, 32, 33, 100, 257, 530} {
		a := must(Product(t.Context(), threads, random(n, n+9), random(n, n+9).T()))
		inverse := mat.NewDense(n, n, nil)
		Symmetric(inverse).CopySym(Symmetric(a))
		err := Invert(t.Context(), threads, inverse, "")
		expectClose(t, "Invert", err, must(Product(t.Context(), threads, a, inverse)), identity(n))
		a.Set(n-1, n-1, -1)
		if err := Invert(t.Context(), threads, a, ""); !errors.Is(err, errIndefinite) {
			t.Errorf("an indefinite matrix of size %d gave %v", n, err)
		}
	}
}

func TestOrthonormalizeKeepsTheSpan(t *testing.T) {
	for _, x := range []*mat.Dense{random(300, 20), random(9, 9), gonumProduct(random(50, 3), random(3, 10)), mat.NewDense(5, 4, nil)} {
		q := mat.DenseCopyOf(x)
		err := Orthonormalize(t.Context(), threads, q)
		expectClose(t, "QᵀQ", err, gonumProduct(q.T(), q), identity(q.RawMatrix().Cols))
		expectClose(t, "QQᵀX", err, gonumProduct(q, q.T(), x), x)
	}
}

func TestTopEigenEqualsTheFullDecomposition(t *testing.T) {
	var star []interfaces.Edge
	for leaf := range int32(59) {
		star = append(star, interfaces.Edge{Pair: interfaces.Pair{B: leaf + 1}, Weight: 1})
	}
	for name, network := range map[string]*interfaces.Sparse{
		"interactome": synthetic.Interactome(200, 1).Network,
		"star":        interfaces.NewSparse(60, star),
		"tiny":        interfaces.NewSparse(3, star[:2]),
		"edgeless":    interfaces.NewSparse(40, nil),
	} {
		a := must(ToDense(t.Context(), threads, FromSparse(network)))
		want := must(AllEigen(Symmetric(a)))
		got := must(TopEigen(t.Context(), threads, network.Size(), 10, 1e-11, SparseOperator(threads, network)))
		for i, value := range got.Values {
			if math.Abs(math.Abs(value)-math.Abs(want.Values[i])) > 1e-9 {
				t.Errorf("%s: eigenvalue %d is %g, want %g", name, i, value, want.Values[i])
			}
		}
		k := min(10, network.Size())
		expectClose(t, name, nil, gonumProduct(a, got.Vectors), gonumProduct(got.Vectors, mat.NewDiagDense(k, got.Values)))
		expectClose(t, name, nil, gonumProduct(got.Vectors.T(), got.Vectors), identity(k))
	}
}

func TestFromFactors(t *testing.T) {
	const n = 110
	network := synthetic.Interactome(n, 1).Network
	factors := interfaces.Factors{Sparse: network, U: random(n, 7), C: Symmetric(random(7, 7))}
	m := must(FromFactors(t.Context(), threads, n, factors))
	want := gonumProduct(factors.U, factors.C, factors.U.T())
	want.Add(want, must(ToDense(t.Context(), threads, FromSparse(network))))
	got := random(n, n)
	expectClose(t, "Rows", m.Rows(t.Context(), interfaces.Block{End: n}, got.RawMatrix().Data), got, want)
	if !mat.Equal(got, must(ToDense(t.Context(), threads, m))) {
		t.Error("the triangles differ")
	}
	pairs, entries := make([]interfaces.Pair, n), make([]float64, n)
	for i := range pairs {
		pairs[i] = interfaces.Pair{A: int32(i), B: 5}
	}
	for _, m := range []interfaces.Matrix{m, FromUpper(got)} {
		if err := m.Entries(t.Context(), pairs, entries); err != nil || !floats.Equal(entries, got.RawRowView(5)) {
			t.Errorf("Entries and Rows differ (error %v)", err)
		}
	}
}

func TestWholeFactorsAreExact(t *testing.T) {
	u := mat.NewDense(3, 2, []float64{1, 1, 7, 1, 300, 1})
	m := must(FromFactors(t.Context(), threads, 3, interfaces.Factors{U: u, C: mat.NewSymDense(2, []float64{0, 1, 1, 0})}))
	want := mat.NewDense(3, 3, []float64{2, 8, 301, 8, 14, 307, 301, 307, 600})
	if got := must(ToDense(t.Context(), threads, m)); !mat.Equal(got, want) {
		t.Errorf("got %v", mat.Formatted(got))
	}
}

func BenchmarkMul(b *testing.B) {
	const n = 1500
	a, dst := random(n, n), random(n, n)
	for b.Loop() {
		_ = Mul(b.Context(), interfaces.Env{}, dst, a, a)
	}
	b.ReportMetric(2*n*n*n*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

func BenchmarkInvert(b *testing.B) {
	const n = 3000
	a := must(Product(b.Context(), threads, random(n, 50), random(n, 50).T()))
	a.Add(a, identity(n))
	for b.Loop() {
		_ = Invert(b.Context(), interfaces.Env{}, a, "")
	}
	b.ReportMetric(n*n*n*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

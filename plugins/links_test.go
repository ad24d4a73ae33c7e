package plugins

import (
	"cmp"
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

// plainNetwork states each kernel's formula on a dense adjacency matrix.
type plainNetwork struct{ *mat.Dense }

func plainOf(network *interfaces.Sparse) plainNetwork {
	a := mat.NewDense(network.Size(), network.Size(), nil)
	for e := range network.Edges() {
		a.Set(int(e.A), int(e.B), 1)
		a.Set(int(e.B), int(e.A), 1)
	}
	return plainNetwork{a}
}

func (a plainNetwork) degree(x int) float64 { return mat.Sum(a.RowView(x)) }

func (a plainNetwork) each(f func(x, y int) float64) *mat.Dense {
	var m mat.Dense
	m.Apply(func(x, y int, _ float64) float64 { return f(x, y) }, a)
	return &m
}

func (a plainNetwork) diagonal(f func(k float64) float64) *mat.Dense {
	return a.each(func(x, y int) float64 {
		if x != y {
			return 0
		}
		return f(max(a.degree(x), 1))
	})
}

func chain(factors ...mat.Matrix) *mat.Dense {
	var m mat.Dense
	m.Product(factors...)
	return &m
}

func (a plainNetwork) spectral(f func(lambda, radius float64) float64) *mat.Dense {
	var eigen mat.EigenSym
	var q mat.Dense
	eigen.Factorize(mat.NewSymDense(a.RawMatrix().Rows, a.RawMatrix().Data), true)
	eigen.VectorsTo(&q)
	values := eigen.Values(nil)
	radius := max(slices.Max(values), 1)
	for i, lambda := range values {
		values[i] = f(lambda, radius)
	}
	return chain(&q, mat.NewDiagDense(len(values), values), q.T())
}

func (a plainNetwork) formulas() map[string]*mat.Dense {
	shared := chain(a, a)
	jaccard := a.each(func(x, y int) float64 { return shared.At(x, y) / cmp.Or(a.degree(x)+a.degree(y)-shared.At(x, y), 1) })
	closest := a.each(func(x, y int) (most float64) {
		for v, edge := range a.RawRowView(y) {
			most = max(most, edge*jaccard.At(x, v))
		}
		return most
	})
	root := a.diagonal(func(k float64) float64 { return 1 / math.Sqrt(k) })
	return map[string]*mat.Dense{
		"degree":              a.each(func(x, y int) float64 { return (a.degree(x) + 0.5) * (a.degree(y) + 0.5) }),
		"common-neighbors":    shared,
		"jaccard":             jaccard,
		"adamic-adar":         chain(a, a.diagonal(func(k float64) float64 { return 1 / math.Log(max(k, 2)) }), a),
		"resource-allocation": chain(a, a.diagonal(func(k float64) float64 { return 1 / k }), a),
		"l3":                  chain(a, root, a, root, a),
		"mps":                 a.each(func(x, y int) float64 { return closest.At(x, y) + closest.At(y, x) }),
		"katz":                a.spectral(func(lambda, radius float64) float64 { return 1/(1-0.5*lambda/radius) - 1 }),
	}
}

func linkKernel(t rapid.TB, name string, network *interfaces.Sparse) interfaces.Matrix {
	plugin := kernels[slices.IndexFunc(kernels, func(p interfaces.Plugin) bool { return p.Name == name })]
	method, err := plugin.New(interfaces.Env{Threads: 2}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := method.(interfaces.Kernel).Similarity(context.Background(), &interfaces.Dataset{Network: network})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestLinkKernelsEqualTheirFormulas(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 24).Draw(t, "proteins")
		pair := rapid.Custom(func(t *rapid.T) interfaces.Pair {
			protein := rapid.Int32Range(0, int32(n-1))
			return interfaces.Pair{A: protein.Draw(t, "a"), B: protein.Draw(t, "b")}
		})
		var edges []interfaces.Edge
		for i, p := range rapid.SliceOfN(pair, 0, 4*n).Draw(t, "edges") {
			if p.A != p.B {
				edges = append(edges, interfaces.Edge{Pair: p, Weight: float64(i + 1)})
			}
		}
		network := interfaces.NewSparse(n, edges)
		asked := rapid.SliceOfN(pair, 0, 200).Draw(t, "asked")
		block := interfaces.Block{Start: rapid.IntRange(0, n-1).Draw(t, "start"), End: n, Upper: rapid.Bool().Draw(t, "upper")}
		for name, want := range plainOf(network).formulas() {
			m := linkKernel(t, name, network)
			rows, entries := slices.Repeat([]float64{-7}, block.Len()*n), make([]float64, len(asked))
			factors, err := interfaces.FactorsOf(ctx, m)
			if err := cmp.Or(err, m.Rows(ctx, block, rows), m.Entries(ctx, asked, entries)); err != nil {
				t.Fatal(err)
			}
			check := func(what string, x, y int, got float64) {
				if !(math.Abs(got-want.At(x, y)) < 2e-8) {
					t.Fatalf("%s: %s has %v at (%d, %d), want %v", name, what, got, x, y, want.At(x, y))
				}
			}
			for x := block.Start; x < n; x++ {
				for y := block.FirstColumn(x); y < n; y++ {
					check("Rows", x, y, rows[(x-block.Start)*n+y])
					if factors != nil && factors.U == nil {
						check("Factors", x, y, factors.Sparse.At(int32(x), int32(y)))
					}
				}
			}
			for i, p := range asked {
				check("Entries", int(p.A), int(p.B), entries[i])
			}
		}
	})
}

func TestMPSBreaksTiesByDegree(t *testing.T) {
	edge := func(a, b int32) interfaces.Edge { return interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 1} }
	m := linkKernel(t, "mps", interfaces.NewSparse(5, []interfaces.Edge{edge(0, 1), edge(0, 2)}))
	scores := make([]float64, 3)
	err := m.Entries(t.Context(), []interfaces.Pair{{A: 0, B: 3}, {A: 1, B: 3}, {A: 3, B: 4}}, scores)
	if err != nil || scores[0] <= scores[1] || scores[1] <= scores[2] {
		t.Errorf("got %v, %v", scores, err)
	}
}

func TestRNMRanksAsItsEigendecompositionDoes(t *testing.T) {
	network := synthetic.Interactome(120, 1).Network
	a := plainOf(network)
	signal := a.spectral(func(lambda, _ float64) float64 { return math.Abs(lambda) })
	var inverse mat.Dense
	inverse.Add(signal, a.diagonal(func(k float64) float64 { return 3 * math.Cbrt(k) }))
	if err := inverse.Inverse(&inverse); err != nil {
		t.Fatal(err)
	}
	filtered := chain(signal, &inverse, a, signal, &inverse)
	var pairs []interfaces.Pair
	for b := range int32(120) {
		for a := range b {
			pairs = append(pairs, interfaces.Pair{A: a, B: b})
		}
	}
	want, got := make([]float64, len(pairs)), make([]float64, len(pairs))
	for _, score := range []*mat.Dense{
		a.formulas()["l3"],
		a.each(func(x, y int) float64 { return filtered.At(x, y) + filtered.At(y, x) }),
		a.spectral(func(lambda, radius float64) float64 {
			return lambda * lambda * lambda / (lambda*lambda + 0.64*radius*radius)
		}),
	} {
		values := make([]float64, len(pairs))
		for i, p := range pairs {
			values[i] = math.Round(1e12 * score.At(int(p.A), int(p.B)))
		}
		sorted := slices.Sorted(slices.Values(values))
		for i, value := range values {
			below, _ := slices.BinarySearch(sorted, value)
			notAbove, _ := slices.BinarySearch(sorted, value+1)
			want[i] += float64(below+notAbove) / float64(6*len(pairs))
		}
	}
	if err := linkKernel(t, "rnm", network).Entries(t.Context(), pairs, got); err != nil {
		t.Fatal(err)
	}
	gaps := make([]float64, len(pairs))
	for i := range gaps {
		gaps[i] = math.Abs(got[i] - want[i])
	}
	if mean := stat.Mean(gaps, nil); !(mean < 0.001) {
		t.Errorf("ranks are off by %v on average", mean)
	}
}

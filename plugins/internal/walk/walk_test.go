package walk

import (
	"cmp"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

func stepFrom(m *mat.Dense) Step {
	count, columns := m.Dims()
	rows := make([][]Entry, count)
	for x := range rows {
		for y, weight := range m.RawRowView(x) {
			rows[x] = append(rows[x], Entry{int32(y), float32(weight)})
		}
	}
	return OfRows(rows, columns)
}

func TestAWalkIsTheProductOfItsSteps(t *testing.T) {
	// Three proteins, by way of four terms.
	first := mat.NewDense(3, 4, []float64{1, 0, 2, 0, 0, 0, 0, 3, 0, 1, 1, 0})
	second := mat.NewDense(4, 3, []float64{0, 1, 0, 2, 0, 1, 1, 0, 4, 0, 0, 0})
	third := mat.NewDense(3, 3, []float64{0, 1, 1, 1, 0, 0, 0, 2, 1})
	var want mat.Dense
	want.Product(first, second, third)
	w := New(stepFrom(first), stepFrom(second), stepFrom(third))
	forth, back := w, w.Reversed()

	const draws = 50_000
	drawn, total := w.Draw(draws, interfaces.Env{}.Rand(0))
	counts := map[interfaces.Pair]float64{}
	for _, pair := range drawn {
		counts[pair]++
	}
	rows, entry := make([]float64, 9), make([]float64, 1)
	for i := range int32(9) {
		x, y := i/3, i%3
		err := cmp.Or(forth.Rows(t.Context(), interfaces.Block{End: 3}, rows), back.Entries(t.Context(), []interfaces.Pair{{A: y, B: x}}, entry))
		value, share := want.At(int(x), int(y)), counts[interfaces.Pair{A: x, B: y}]/draws
		if err != nil || rows[i] != value || entry[0] != value || total != mat.Sum(&want) || math.Abs(share-value/total) > 0.01 {
			t.Errorf("(%d, %d) is %v in rows, %v in reverse and %v by draws, want %v (error %v)", x, y, rows[i], entry[0], share*total, value, err)
		}
	}
}

func TestEveryWayToAWalkGivesItsProduct(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, rng := rapid.IntRange(2, 40).Draw(t, "n"), interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
		var edges []interfaces.Edge
		for range rapid.IntRange(1, 8*n).Draw(t, "edges") {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: rng.Int32N(int32(n)), B: rng.Int32N(int32(n))}, Weight: 1})
		}
		partners, worth := Symmetric(interfaces.NewSparse(n, edges)), make([]float64, n)
		for x := range worth {
			worth[x] = 1 + rng.Float64()
		}
		uneven := partners.Reweighted(func(from, to int32, _ float64) float64 { return worth[from] / worth[to] })
		steps := []Step{partners, Weigh(worth), uneven, rapid.SampledFrom([]Step{partners, uneven}).Draw(t, "last")}
		var factors []mat.Matrix
		for _, s := range steps {
			dense := mat.NewDense(n, n, nil)
			dense.Apply(func(x, y int, _ float64) float64 { return s.Out.At(int32(x), int32(y)) }, dense)
			factors = append(factors, dense)
		}
		var want mat.Dense
		want.Product(factors...)

		var pairs []interfaces.Pair
		for i := range int32(n * n) {
			pairs = append(pairs, interfaces.Pair{A: i / int32(n), B: i % int32(n)})
		}
		w, rows, together, alone := New(steps...), make([]float64, n*n), make([]float64, n*n), make([]float64, n*n)
		err := cmp.Or(w.AddRows(t.Context(), interfaces.Block{End: n}, 1, rows), w.Entries(t.Context(), pairs, together))
		for i := range pairs {
			err = cmp.Or(err, w.Entries(t.Context(), pairs[i:i+1], alone[i:]))
		}
		product := want.RawMatrix().Data
		if err != nil || !floats.EqualApprox(rows, product, 1e-12) || !floats.EqualApprox(together, product, 1e-12) || !floats.Equal(together, alone) {
			t.Fatalf("rows %v, entries %v and %v one by one; want %v (error %v)", rows, together, alone, product, err)
		}
	})
}

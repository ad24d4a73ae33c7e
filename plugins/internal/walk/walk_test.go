package walk

import (
	"cmp"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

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

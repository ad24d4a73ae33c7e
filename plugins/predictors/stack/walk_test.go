package stack

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func stepFrom(m *mat.Dense) step {
	count, columns := m.Dims()
	rows := make([][]arc, count)
	for x := range rows {
		for y, weight := range m.RawRowView(x) {
			rows[x] = append(rows[x], arc{int32(y), float32(weight)})
		}
	}
	return stepOf(arcsOf(rows, columns))
}

func TestAWalkIsTheProductOfItsSteps(t *testing.T) {
	// Three proteins, by way of four terms.
	first := mat.NewDense(3, 4, []float64{1, 0, 2, 0, 0, 0, 0, 3, 0, 1, 1, 0})
	second := mat.NewDense(4, 3, []float64{0, 1, 0, 2, 0, 1, 1, 0, 4, 0, 0, 0})
	third := mat.NewDense(3, 3, []float64{0, 1, 1, 1, 0, 0, 0, 2, 1})
	var want mat.Dense
	want.Product(first, second, third)
	w := walk{stepFrom(first), stepFrom(second), stepFrom(third)}
	forth, back := newWalkScores(w, newReaches(4)), newWalkScores(w.reversed(), newReaches(4))

	const draws = 50_000
	drawn, total := w.draw(draws, interfaces.Env{}.Rand(0))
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

func TestAShortlistKeepsTheBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := make([]float32, rapid.IntRange(0, 400).Draw(t, "offers"))
		owner, rng := rapid.Int32Range(0, 50).Draw(t, "owner"), interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
		var list lookalikeList
		var got, want []float32
		list.reset(owner, lookalikeCount)
		for to := range int32(len(weights)) {
			weights[to] = float32(rng.IntN(40) - 5)
			if list.offer(to, weights[to]); weights[to] > 0 && to != owner {
				want = append(want, weights[to])
			}
		}
		for _, kept := range list.best() {
			got = append(got, weights[kept.to])
		}
		slices.Sort(got)
		slices.Sort(want)
		if want = want[max(0, len(want)-lookalikeCount):]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestTwinsShareOneVote(t *testing.T) {
	weight := func(network string) float32 {
		g := graphtest.Data(network).Network
		alike, _ := lookalikesByPartners(t.Context(), interfaces.Env{}, g)
		regressed, err := regressOnLookalikes(t.Context(), interfaces.Env{}, g, alike)
		if err != nil {
			t.Fatal(err)
		}
		return regressed.weight[0] // of b for a
	}
	// Alone, b has both of a's partners, so its weight is 2/(2 + ridge).
	if alone, twinned := weight("ax ay bx by"), weight("ax ay bx by cx cy"); math.Abs(float64(alone)-2.0/22) > 1e-6 || twinned >= alone {
		t.Errorf("b weighs %v alone and %v beside its twin", alone, twinned)
	}
}

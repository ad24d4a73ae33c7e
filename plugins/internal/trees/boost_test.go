package trees

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// noisyRows have a class that depends on the first three columns.
func noisyRows(rows, dim int) (*interfaces.Vectors, []int) {
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := interfaces.NewVectors(rows, dim), make([]int, rows)
	for i := range x.Data {
		x.Data[i] = float32(rng.NormFloat64())
	}
	for i := range y {
		if row := x.Row(i); row[0]*row[1]+row[2]+float32(rng.NormFloat64())/2 > 0 {
			y[i] = 1
		}
	}
	return x, y
}

func fitMargins(t testing.TB, b Boosting, threads int, x *interfaces.Vectors, loss LogLoss) []float64 {
	t.Helper()
	env := interfaces.Env{Threads: threads}
	ensemble, err := b.Fit(t.Context(), env, x, loss)
	if err != nil {
		t.Fatal(err)
	}
	margins := make([]float64, x.Rows)
	ensemble.AddMargins(x, margins)
	return margins
}

// greedyTree adds to margins the tree that trying every threshold gives.
func greedyTree(b Boosting, x *interfaces.Vectors, rows []int, g, h, margins []float64) {
	sum := func(rows []int) (p pair) {
		for _, row := range rows {
			p = pair{p.gradient + g[row], p.weight + h[row]}
		}
		return p
	}
	score := func(p pair) float64 { return p.gradient * p.gradient / (p.weight + b.Lambda) }
	var best [][]int
	top := score(sum(rows)) + b.MinGain
	for feature := 0; feature < x.Dim && b.Depth > 0; feature++ {
		for _, pivot := range rows {
			sides := make([][]int, 2)
			for _, row := range rows {
				if x.Row(row)[feature] <= x.Row(pivot)[feature] {
					sides[0] = append(sides[0], row)
				} else {
					sides[1] = append(sides[1], row)
				}
			}
			left, right := sum(sides[0]), sum(sides[1])
			if gain := score(left) + score(right); gain > top && min(left.weight, right.weight) >= b.MinChildWeight {
				best, top = sides, gain
			}
		}
	}
	if best == nil {
		total := sum(rows)
		for _, row := range rows {
			margins[row] -= b.LearningRate * total.gradient / (total.weight + b.Lambda)
		}
	}
	b.Depth--
	for _, side := range best {
		greedyTree(b, x, side, g, h, margins)
	}
}

func TestBoostingEqualsExhaustiveSearch(t *testing.T) {
	x, y := noisyRows(120, 18)
	b := Boosting{Rounds: 3, LearningRate: 0.5, Depth: 4, Lambda: 1.5, MinGain: 0.1, MinChildWeight: 2}
	loss, rows := LogLoss{Y: y}, make([]int, x.Rows)
	for i := range rows {
		rows[i], loss.Weights = i, append(loss.Weights, float32(1.5+math.Sin(float64(i))))
	}
	want := slices.Repeat(classify.Intercepts(y, loss.Weights, nil), x.Rows)
	for range b.Rounds {
		g, h := make([]float64, x.Rows), make([]float64, x.Rows)
		for i, margin := range want {
			p := 1 / (1 + math.Exp(-margin))
			w := float64(loss.Weights[i])
			g[i], h[i] = w*(p-float64(y[i])), w*p*(1-p)
		}
		greedyTree(b, x, rows, g, h, want)
	}
	for i, got := range fitMargins(t, b, 1, x, loss) {
		if math.Abs(got-want[i]) > 1e-4 {
			t.Fatalf("row %d has margin %v, want %v", i, got, want[i])
		}
	}
}

func TestSampledBoostingLearnsAndIgnoresThreads(t *testing.T) {
	x, y := noisyRows(5*rowsPerTask+5, 20)
	b := Boosting{Rounds: 15, LearningRate: 0.4, Depth: MaxDepth, Lambda: 1, RowShare: 0.5, ColumnShare: 0.8}
	margins, right := fitMargins(t, b, 1, x, LogLoss{Y: y}), 0
	if !slices.Equal(margins, fitMargins(t, b, 3, x, LogLoss{Y: y})) {
		t.Error("margins depend on the thread count")
	}
	for i, margin := range margins {
		if (margin > 0) == (y[i] == 1) {
			right++
		}
	}
	if right < x.Rows*85/100 {
		t.Errorf("%d of %d rows are classed right", right, x.Rows)
	}
}

func BenchmarkBoosting(b *testing.B) {
	x, y := noisyRows(500_000, 60)
	boosting := Boosting{Rounds: 30, LearningRate: 0.1, Depth: 6, Lambda: 1, MinChildWeight: 1}
	for b.Loop() {
		fitMargins(b, boosting, 2, x, LogLoss{Y: y})
	}
}

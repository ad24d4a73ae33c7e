package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomSkipGram(rng *rand.Rand, rows, width int, scale float32) *SkipGram {
	s := &SkipGram{In: make([]float32, rows*width), Out: make([]float32, rows*width), Width: width}
	for i := range s.In {
		s.In[i], s.Out[i] = scale*(rng.Float32()-0.5), scale*(rng.Float32()-0.5)
	}
	return s
}

func randomSamples(rng *rand.Rand, rows int32, pairCount, negativeCount int) (pairs [][2]int32, negatives []int32) {
	for range pairCount {
		pairs = append(pairs, [2]int32{rng.Int32N(rows), rng.Int32N(rows)})
	}
	for range negativeCount {
		negatives = append(negatives, rng.Int32N(rows))
	}
	return pairs, negatives
}

func nearlyEqualRows(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 })
}

// Few rows make a batch name some of them twice; large values saturate the sigmoid.
func TestSkipGramEqualsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows, count, pairCount := 1+rng.IntN(20), 1+rng.IntN(9), rng.IntN(20)
		got := randomSkipGram(rng, rows, SkipGramAlign*(1+rng.IntN(4)), float32(1+rng.IntN(8)))
		want := &SkipGram{In: slices.Clone(got.In), Out: slices.Clone(got.Out), Width: got.Width, steps: make([]batchValues, count)}
		pairs, negatives := randomSamples(rng, int32(rows), pairCount, 3*count)

		got.Attract(pairs, 0.01)
		got.Repel(pairs, negatives, count, 0.01)
		defer func(was bool) { useNEON = was }(useNEON)
		useNEON = false
		inBatches(pairs, 0.01, func(batch, _ *batchPairs, rates *batchValues) { want.attract(batch, rates) })
		inBatches(pairs, 0.01, func(batch, _ *batchPairs, rates *batchValues) {
			want.repel(batch, rates, negatives[:count])
			negatives = negatives[count:]
		})
		if !nearlyEqualRows(got.In, want.In) || !nearlyEqualRows(got.Out, want.Out) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// With x·y = ln 3 the sigmoid is ¾, so the step is ¼ of the rate up or ¾ of it down.
func TestSkipGramFollowsTheGradient(t *testing.T) {
	for step, do := range map[float32]func(*SkipGram){
		+0.025: func(s *SkipGram) { s.Attract([][2]int32{{0, 0}}, 0.1) },
		-0.075: func(s *SkipGram) { s.Repel([][2]int32{{0, 0}}, []int32{0}, 1, 0.1) },
	} {
		x := [SkipGramAlign]float32{0: 1, 9: 2}
		y := [SkipGramAlign]float32{0: float32(math.Log(3)), 15: -1}
		s := &SkipGram{In: slices.Clone(x[:]), Out: slices.Clone(y[:]), Width: SkipGramAlign}
		do(s)
		for d := range x {
			x[d], y[d] = x[d]+step*y[d], y[d]+step*x[d]
		}
		if !nearlyEqualRows(s.In, x[:]) || !nearlyEqualRows(s.Out, y[:]) {
			t.Errorf("step %g gave %v and %v, want %v and %v", step, s.In, s.Out, x, y)
		}
	}
}

func BenchmarkSkipGram(b *testing.B) {
	const pairCount, count = 1 << 15, 5
	for _, rows := range []int32{32, 300, 1250, 12500} {
		rng := rand.New(rand.NewPCG(1, 2))
		s := randomSkipGram(rng, int(rows), 64, 1)
		pairs, negatives := randomSamples(rng, rows, pairCount, pairCount*count/SkipGramBatch)
		for name, step := range map[string]func(){
			"attract": func() { s.Attract(pairs, 1e-6) },
			"repel":   func() { s.Repel(pairs, negatives, count, 1e-6) },
		} {
			b.Run(fmt.Sprint(name, "/rows=", rows), func(b *testing.B) {
				for b.Loop() {
					step()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*pairCount), "ns/pair")
			})
		}
	}
}

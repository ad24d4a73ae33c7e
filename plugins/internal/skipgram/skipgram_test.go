package skipgram

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

// At the optimum x·y is the pointwise mutual information less log k (Levy and
// Goldberg, NIPS 2014). That holds only if the blocks leave the noise unbiased.
func TestDotProductsReachTheShiftedMutualInformation(t *testing.T) {
	const n, negatives, samples = 256, 2, 1_500_000
	for _, stride := range []int{1, 4} {
		job := Job{
			Dimensions: 8, Negatives: negatives, Stride: stride, Rate: 0.025,
			Frequency: slices.Repeat([]float64{1}, n), Items: samples, PairsPerItem: 1,
			// Three in four contexts have the protein's parity, as all of its part do.
			Emit: func(start, end int, rng *rand.Rand, pairs *Pairs) {
				for range end - start {
					u := rng.Int32N(n)
					pairs.Add(u, (u+2*rng.Int32N(n/2)+rng.Int32N(4)/3)%n)
				}
			},
		}
		trainer := newTrainer(interfaces.Env{Threads: 2}, rand.New(rand.NewPCG(1, 2)), job)
		if err := trainer.run(t.Context()); err != nil {
			t.Fatal(err)
		}
		var mean [2]float64
		tables := trainer.workers[0]
		for u, x := range trainer.layout.places {
			for v, y := range trainer.layout.places {
				for d := range tables.Width {
					mean[(u+v)%2] += float64(tables.In[int(x.row)*tables.Width+d]*tables.Out[int(y.row)*tables.Width+d]) / (n * n / 2)
				}
			}
		}
		for parity, lift := range []float64{1.5, 0.5} {
			if want := math.Log(lift / negatives); math.Abs(mean[parity]-want) > 0.05 {
				t.Errorf("stride %d, parity %d: x·y is %.3f, want %.3f", stride, parity, mean[parity], want)
			}
		}
	}
}

func TestLayoutGivesEachProteinARowOfItsPart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		frequency := make([]float64, rng.IntN(2000))
		for i := range frequency {
			frequency[i] = math.Floor(math.Exp(2 * rng.NormFloat64()))
		}
		l, taken := newLayout(frequency), make([]bool, len(frequency))
		for protein, place := range l.places {
			if taken[place.row] {
				t.Fatalf("row %d is used twice", place.row)
			}
			taken[place.row] = true
			if frequency[protein] > 0 {
				part := l.parts[place.part]
				if k := int(place.row - part.firstRow); k < 0 || k >= len(part.noise) {
					t.Fatalf("protein %d lies outside its part", protein)
				}
			}
		}
	})
}

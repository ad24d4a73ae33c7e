package nearest

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

func TestAListKeepsTheBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := make([]float32, rapid.IntRange(0, 400).Draw(t, "offers"))
		owner, rng := rapid.Int32Range(0, 50).Draw(t, "owner"), interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
		var list list
		var got, want []float32
		list.reset(owner, Count)
		for to := range int32(len(weights)) {
			weights[to] = float32(rng.IntN(40) - 5)
			if list.offer(to, weights[to]); weights[to] > 0 && to != owner {
				want = append(want, weights[to])
			}
		}
		for _, kept := range list.best() {
			got = append(got, weights[kept.Column])
		}
		slices.Sort(got)
		slices.Sort(want)
		if want = want[max(0, len(want)-Count):]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

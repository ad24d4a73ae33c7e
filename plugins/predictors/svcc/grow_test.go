package svcc

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// linear scores a set by a weighted sum of its features, of which much makes it certain.
type linear []float64

func (linear) Classes() int { return 2 }

func (linear) Close() error { return nil }

func (m linear) Probabilities(_ context.Context, x *interfaces.Vectors) (probabilities []float64, _ error) {
	for row := range x.Rows {
		sum := 0.0
		for k, feature := range x.Row(row) {
			sum += m[k] * math.Round(float64(feature)*64) / 64 // so that rounding errors decide nothing
		}
		probabilities = append(probabilities, 1/(1+math.Exp(sum)), 1/(1+math.Exp(-sum)))
	}
	return probabilities, nil
}

// growPlainly ranks all outsiders anew at each step, and scores each set from scratch.
func growPlainly(ctx context.Context, p *Predictor, s *scorer, c interfaces.Complex) interfaces.Complex {
	for len(c.Members) < p.MaxSize {
		weight := make([]float64, s.network.Size())
		for _, member := range c.Members {
			for k, v := range s.network.Neighbors(member) {
				weight[v] += s.network.Weights(member)[k]
			}
		}
		neighbors := slices.DeleteFunc(sets.Difference(sets.All(len(weight)), c.Members), func(v int32) bool { return weight[v] == 0 })
		slices.SortStableFunc(neighbors, func(a, b int32) int { return cmp.Compare(weight[b], weight[a]) })
		best := c
		for _, v := range neighbors[:min(p.Neighbors, len(neighbors))] {
			if with, _ := s.scoreAll(ctx, p.Env, [][]int32{sets.With(c.Members, v)}); with[0].Score > best.Score {
				best = with[0]
			}
		}
		if best.Score == c.Score {
			break
		}
		c = best
	}
	return c
}

func TestGrowthEqualsThePlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const proteins = 80
		rng := interfaces.Env{Seed: rapid.Uint64().Draw(t, "seed")}.Rand(0)
		var edges []interfaces.Edge
		density := rapid.SampledFrom([]float64{0.02, 0.1, 0.4}).Draw(t, "density")
		for b := range int32(proteins) {
			for a := range b {
				if a == 0 || rng.Float64() < density { // the first protein is a hub
					edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: float64(1+rng.IntN(4)) / 4})
				}
			}
		}
		model := make(linear, featureCount)
		for k := range model {
			model[k] = rng.Float64() - 0.3
		}
		s := &scorer{model, newWeightedNetwork(interfaces.NewSparse(proteins, edges))}
		p := &Predictor{MaxSize: 12, Neighbors: rapid.SampledFrom([]int{1, 5, 40, math.MaxInt}).Draw(t, "neighbors")}
		seeds, _ := s.scoreAll(t.Context(), p.Env, [][]int32{{0, 1, 2}, {3, 4, 5, 6}, {7, 8, 9}})
		grown, err := p.grow(t.Context(), s, seeds)
		for i, seed := range seeds {
			if want := growPlainly(t.Context(), p, s, seed); err != nil || !reflect.DeepEqual(grown[i], want) {
				t.Fatalf("got %v, %v; want %v", grown[i], err, want)
			}
		}
	})
}

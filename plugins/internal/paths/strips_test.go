package paths

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

func TestLastStepEqualsTheDenseProduct(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Random(t, 80)
		n, reach := g.Size(), NewReach(g.Size())
		block := interfaces.Block{Start: rapid.IntRange(0, n-1).Draw(t, "start"), End: n, Upper: rapid.Bool().Draw(t, "upper")}
		rows := slices.Repeat([]float64{-7}, block.Len()*n)
		err := LastStep(ctx, block, rows, g, n, func(x int32) *Reach {
			reach.Clear()
			reach.Add(g.Neighbors(x), 2)
			return reach
		})
		for x := block.Start; x < n; x++ {
			want := make([]float64, n)
			for _, u := range g.Neighbors(int32(x)) {
				for y := range want {
					want[y] += 2 * g.At(u, int32(y))
				}
			}
			if got, first := rows[(x-block.Start)*n:][:n], block.FirstColumn(x); err != nil || !floats.EqualApprox(got[first:], want[first:], 1e-12) {
				t.Fatalf("row %d is %v, want %v (error %v)", x, got, want, err)
			}
		}
	})
}

func TestInStripsComputesEachFirstProteinOnce(t *testing.T) {
	const n, baits = 100, 40
	var pairs []interfaces.Pair
	var want []float64
	for i := range int32(n * baits) {
		pairs, want = append(pairs, interfaces.Pair{A: i % baits, B: i / baits}), append(want, float64(i%baits*n+i/baits))
	}
	computed, got := 0, make([]float64, len(pairs))
	err := InStrips(t.Context(), n, pairs, func(sources []int32) *strip.Strip {
		rows := strip.New(n, len(sources))
		for i, x := range sources {
			for y := range int32(n) {
				rows.Add(y, i, float64(x*n+y))
			}
		}
		computed += len(sources)
		return rows
	}, func(place int32, value float64) { got[place] = value })
	if err != nil || computed != baits || !slices.Equal(got, want) {
		t.Errorf("%d rows gave %v, %v", computed, got, err)
	}
}

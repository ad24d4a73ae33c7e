package paths

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

// Crowded reports whether paths from n proteins should end with [LastStep], which
// follows all the arcs of that step, but for several sources at the price of one.
// Followed returns how many of them the paths of one protein need.
func Crowded(n, arcs int, followed func(x int32) int) bool {
	_, crowded := RowCost(n, arcs, followed)
	return crowded
}

// RowCost is [Crowded], and also gives what a row costs by the cheaper way, in arcs.
func RowCost(n, arcs int, followed func(x int32) int) (cost float64, crowded bool) {
	const samples, sourcesForOne, arcsPerProtein = 64, 8, 16 // a protein costs as much as so many arcs
	total := 0
	for i := range min(n, samples) {
		total += followed(int32(i * n / min(n, samples)))
	}
	alone, inStrips := float64(total)/float64(max(1, min(n, samples))), float64(arcs+arcsPerProtein*n)/sourcesForOne
	return min(alone, inStrips), alone > inStrips
}

// LastStep overwrites the block's rows with where the paths of each protein end.
// Reach gives a protein's values, among so many places, before the last step.
// Row y of last lists the places that y is reached from.
func LastStep(ctx context.Context, block interfaces.Block, dst []float64, last *interfaces.Sparse, places int, reach func(x int32) *Reach) error {
	n := last.Size()
	return EachStrip(ctx, block, n, dst, func(sources []int32, first int, dst []float64) {
		before, after := strip.New(places, len(sources)), strip.New(n, len(sources))
		for i, x := range sources {
			reached := reach(x)
			for _, p := range reached.Proteins {
				before.Add(p, i, reached.Value[p])
			}
		}
		after.Step(last, before, first, 1, 0)
		after.CopyTo(dst, n, first)
		before.Free()
		after.Free()
	})
}

// EachStrip cuts a block, whose rows in dst are n long, into strips. It calls fill
// with the proteins of each, the first column that is wanted, and their part of dst.
func EachStrip(ctx context.Context, block interfaces.Block, n int, dst []float64, fill func(sources []int32, first int, dst []float64)) error {
	for start := block.Start; start < block.End && ctx.Err() == nil; start += strip.Width {
		sources := make([]int32, min(strip.Width, block.End-start))
		for i := range sources {
			sources[i] = int32(start + i)
		}
		fill(sources, block.FirstColumn(start), dst[(start-block.Start)*n:])
	}
	return ctx.Err()
}

// InStrips has rows compute the rows of the pairs' first proteins, a few at a time
// and each once, and passes on every pair's place and value.
func InStrips(ctx context.Context, n int, pairs []interfaces.Pair, rows func(sources []int32) *strip.Strip, use func(place int32, value float64)) error {
	asGiven := func(pair interfaces.Pair) interfaces.Pair { return pair }
	for some := range slices.Chunk(group(n, pairs, asGiven), strip.Width) {
		if ctx.Err() != nil {
			break
		}
		sources := make([]int32, len(some))
		for i, fan := range some {
			sources[i] = fan.Source
		}
		values := rows(sources)
		for i, fan := range some {
			for k, y := range fan.Targets {
				use(fan.Places[k], values.At(y, i))
			}
		}
		values.Free()
	}
	return ctx.Err()
}

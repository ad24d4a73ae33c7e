package embed

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

const (
	// A wave of pairs meets the same floor. The first waves are small, since the floor
	// then rises fast. Their sizes are fixed, so that the result does not depend on the threads.
	firstWave, largestWave = 1 << 12, 1 << 17
	// pairsPerTask is a few of any classifier's batches.
	pairsPerTask = 2048
)

// Top finds the k best pairs that are not omitted, without classifying all in full. It goes
// through them in order, so a pair must beat the k-th best so far, the floor. A model
// may rule that out early, and nothing beats a floor of 1.
func (m *classified) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	var best []interfaces.Edge
	var wave []interfaces.Pair
	prune := func() {
		slices.SortStableFunc(best, func(x, y interfaces.Edge) int { return cmp.Compare(y.Weight, x.Weight) })
		best = best[:min(k, len(best))]
	}
	n, floor, size, screens := int32(m.Size()), math.Inf(-1), firstWave, classify.Screens(m.model)
	for a := int32(0); a < n && floor < 1; a++ {
		for b := a + 1; b < n; b++ {
			if !omitted.Has(a, b) {
				wave = append(wave, interfaces.Pair{A: a, B: b})
			}
		}
		if len(wave) < size && a < n-1 {
			continue
		}
		above, err := m.above(ctx, screens, wave, floor)
		if err != nil {
			return nil, true, err
		}
		size = min(size+size/2, largestWave)
		// Sorting waits until a fair share of the list is new, which bounds its cost.
		if best, wave = append(best, above...), wave[:0]; len(best) > k+k/4 {
			prune()
			floor = best[k-1].Weight
		}
		m.env.Progress("ranking pairs", int(n)*int(n)-int(n-a-1)*int(n-a-1), int(n)*int(n))
	}
	prune()
	return best, true, nil
}

// above returns, in order, the pairs whose probability is above the floor.
func (m *classified) above(ctx context.Context, screens []classify.Screen, pairs []interfaces.Pair, floor float64) ([]interfaces.Edge, error) {
	trial := fairTrial
	if screens != nil {
		trial *= 12 // they rule out little until the floor has risen
	}
	for _, screen := range screens {
		kept := make([][]interfaces.Pair, (len(pairs)+pairsPerTask-1)/pairsPerTask)
		err := m.env.ParallelRanges(ctx, len(pairs), pairsPerTask, func(_, start, end int) error {
			buffer := buffers.Get().(*[valuesPerCall]float32)
			defer buffers.Put(buffer)
			started := time.Now()
			rows := screen(m.describe.pairs(pairs[start:end], buffer[:]), floor)
			for _, row := range rows {
				kept[start/pairsPerTask] = append(kept[start/pairsPerTask], pairs[start+row])
			}
			return m.checkPace(end-start-len(rows), time.Since(started), trial)
		})
		if pairs = slices.Concat(kept...); err != nil {
			return nil, err
		}
	}
	edges := make([]interfaces.Edge, len(pairs))
	err := m.env.ParallelRanges(ctx, len(pairs), m.callsAtOnce()*m.pairsPerCall(), func(_, start, end int) error {
		return m.score(ctx, pairs[start:end], trial, func(i int, score float64) {
			edges[start+i] = interfaces.Edge{Pair: pairs[start+i], Weight: score}
		})
	})
	return slices.DeleteFunc(edges, func(edge interfaces.Edge) bool { return edge.Weight <= floor }), err
}

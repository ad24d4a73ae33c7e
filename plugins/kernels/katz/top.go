package katz

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/chebyshev"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

type matrix struct {
	chebyshev.Series
	env  interfaces.Env
	beta float64
}

// Top returns the k best pairs that are not omitted, or false if all should be scanned. A row costs many passes
// over the network, and a bound on it only two steps from one protein. So rows are computed in falling
// order of their bounds, until none that is left can hold one of the best pairs.
func (m matrix) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	const stripsPerWave = 4 // fixed, so that the result does not depend on the threads
	n := m.Size()
	bounds, err := graph.Map(ctx, m.env, "bounding scores", n, func() *paths.Reach { return paths.NewReach(n) },
		func(reach *paths.Reach, x int) float64 { return m.bound(reach, omitted, int32(x)) })
	if err != nil {
		return nil, false, err
	}
	waiting := make([]int32, n)
	for x := range waiting {
		waiting[x] = int32(x)
	}
	slices.SortStableFunc(waiting, func(x, y int32) int { return cmp.Compare(bounds[y], bounds[x]) })

	var best []interfaces.Edge
	for floor, done := math.Inf(-1), 0; len(waiting) > 0; {
		wave := waiting[:min(len(waiting), stripsPerWave*strip.Width)]
		strips := slices.Collect(slices.Chunk(wave, strip.Width))
		found := make([][]interfaces.Edge, len(strips))
		err := m.env.Parallel(ctx, len(strips), func(_, i int) error {
			found[i] = m.bestOf(ctx, strips[i], omitted, k, floor)
			return ctx.Err()
		})
		if err != nil {
			return nil, false, err
		}
		if best = rank.First(append(best, slices.Concat(found...)...), k); len(best) == k {
			floor = best[k-1].Weight
		}
		waiting = slices.DeleteFunc(waiting[len(wave):], func(x int32) bool { return bounds[x] < floor })
		if len(waiting) > n/2 {
			return nil, false, nil // the plain scan is then little slower, and says how long it will take
		}
		done += len(wave)
		m.env.Progress("ranking pairs", done, done+len(waiting))
	}
	return best, true, nil
}

// owns reports whether the pair is looked for in the row of x, which it is for its better-connected protein.
func (m matrix) owns(x, y int32) bool {
	return m.Degree(x) > m.Degree(y) || m.Degree(x) == m.Degree(y) && x < y
}

// bound is at least the score of every new pair that x owns. Walks of one and two
// steps are counted. The longer ones add β³·(A²eₓ)ᵀ(I − βA)⁻¹(Ae_y), which by
// Cauchy and Schwarz is at most β³·|A²eₓ|·√degree(y) / (1 − βρ).
func (m matrix) bound(reach *paths.Reach, omitted rank.Omitted, x int32) float64 {
	const rounding = 1e-8 // well above the series' error
	if omitted.HasProtein(x) {
		return math.Inf(-1)
	}
	reach.TwoSteps(m.Sparse, x, 0, nil)
	var squares, mostShared, edge float64
	for _, y := range reach.Proteins {
		shared := reach.Value[y]
		if squares += shared * shared; shared > mostShared && m.owns(x, y) && !omitted.Has(x, y) {
			mostShared = shared
		}
	}
	if slices.ContainsFunc(m.Neighbors(x), func(y int32) bool { return !omitted.Has(x, y) }) {
		edge = 1
	}
	longer := math.Sqrt(squares*float64(m.Degree(x))) / (1 - m.beta*m.Radius)
	return m.beta*(edge+m.beta*(mostShared+m.beta*longer)) + rounding
}

// bestOf returns the k best new pairs that the sources own, of those that reach the floor.
func (m matrix) bestOf(ctx context.Context, sources []int32, omitted rank.Omitted, k int, floor float64) []interfaces.Edge {
	best := rank.NewList(k)
	best.Floor = floor
	rows := m.Strip(ctx, sources, 0)
	defer rows.Free()
	for y := range int32(m.Size()) {
		for i, x := range sources {
			if score := rows.At(y, i); score >= best.Floor && m.owns(x, y) && !omitted.Has(x, y) {
				best.Add(interfaces.Pair{A: x, B: y}.Sorted(), score)
			}
		}
	}
	return best.Best()
}

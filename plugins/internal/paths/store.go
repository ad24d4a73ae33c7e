package paths

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// mostStored bounds the entries of a matrix that is handed over as factors
// (600 MB). A hub of 10,000 partners alone makes twice as many.
const mostStored = 50_000_000

// Store returns a symmetric score as a sparse matrix, or nil if it is too full to
// hold. Spread replaces the reach by the proteins that x has a score with, and
// score finishes the sum that reached y.
func Store(ctx context.Context, env interfaces.Env, n int, spread func(reach *Reach, x int32), score func(x, y int32, sum float64) float64) (*interfaces.Sparse, error) {
	const bytesPerEntry = 4 * 12 // the user of the matrix needs room for copies
	reach, start := NewReach(n), make([]int, n+1)
	for x := range int32(n) {
		spread(reach, x)
		start[x+1] = start[x] + len(reach.Proteins)
		if size := int64(start[x+1]); size > mostStored || env.Memory > 0 && size*bytesPerEntry > env.Memory || ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	stored := &interfaces.Sparse{Start: start, Index: make([]int32, start[n]), Value: make([]float64, start[n])}
	next := slices.Clone(start)
	for x := range int32(n) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Storing row x as column x leaves every row sorted.
		spread(reach, x)
		for _, y := range reach.Proteins {
			stored.Index[next[y]], stored.Value[next[y]] = x, score(x, y, reach.Value[y])
			next[y]++
		}
	}
	return stored, nil
}

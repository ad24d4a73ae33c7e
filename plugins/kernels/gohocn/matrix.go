package gohocn

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// twoStep returns the matrix of a score that is 0 without a common neighbour,
// so that a row costs only the proteins two steps away.
func twoStep(g *interfaces.Sparse, s score) interfaces.Matrix {
	return twoStepMatrix{interfaces.PairScores(g.Size(), s), g, s}
}

type twoStepMatrix struct {
	interfaces.Matrix
	g     *interfaces.Sparse
	score score
}

func (m twoStepMatrix) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := m.Size()
	for v := int32(block.Start); v < int32(block.End) && ctx.Err() == nil; v++ {
		row := dst[(int(v)-block.Start)*n:][:n]
		clear(row)
		for _, w := range m.g.Neighbors(v) {
			for _, u := range m.g.Neighbors(w) {
				row[u] = 1
			}
		}
		for u := int32(block.FirstColumn(int(v))); u < int32(n); u++ {
			if row[u] != 0 {
				row[u] = m.score(min(v, u), max(v, u))
			}
		}
	}
	return ctx.Err()
}

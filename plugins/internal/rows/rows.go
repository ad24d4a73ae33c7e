// Package rows goes through the rows of Vectors and of a Matrix.
package rows

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// Mean returns the mean of the chosen rows, or zeros if there are none.
func Mean(vectors *interfaces.Vectors, chosen func(row int) bool) []float32 {
	sums, count := make([]float64, vectors.Dim), 0.0
	for i := range vectors.Rows {
		if chosen(i) {
			count++
			for d, value := range vectors.Row(i) {
				sums[d] += float64(value)
			}
		}
	}
	mean := make([]float32, vectors.Dim)
	for d, sum := range sums {
		mean[d] = float32(sum / max(count, 1))
	}
	return mean
}

// Each visits, on all threads, the rows of the blocks, of which the first is the longest.
func Each(ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, visit func(worker, i int, block interfaces.Block, row []float64)) error {
	n, buffers := m.Size(), make([][]float64, env.Workers())
	return env.Parallel(ctx, len(blocks), func(worker, b int) error {
		if buffers[worker] == nil {
			buffers[worker] = make([]float64, blocks[0].Len()*n)
		}
		block := blocks[b]
		rows := buffers[worker][:block.Len()*n]
		if err := m.Rows(ctx, block, rows); err != nil {
			return err
		}
		for i := block.Start; i < block.End; i++ {
			visit(worker, i, block, rows[(i-block.Start)*n:][:n])
		}
		return nil
	})
}

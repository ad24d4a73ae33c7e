package mlp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// batchRows is the number of rows of a training step, and the most that are scored at once.
const batchRows = 256

// paddedWidth returns the length of a row that holds so many features and fills the vector registers.
func paddedWidth(features int) int { return roundUp(features, simd.SquashWidth) }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// A batch holds scaled rows. Those that only fill up the last batch have the weight 0.
type batch struct {
	rows             []float32
	classes          [batchRows]int32
	weights, offsets [batchRows]float32
}

// newBatches copies the rows once, in the given order, so that every step reads its own where they lie.
func newBatches(ctx context.Context, env interfaces.Env, e interfaces.Examples, order []int, s scaling) ([]*batch, error) {
	width, batches := paddedWidth(e.X.Dim), make([]*batch, (len(order)-1)/batchRows+1)
	meanWeight := floats.Sum(classify.ClassWeights(e.Y, e.Weights)) / float64(len(order))
	return batches, env.ParallelRanges(ctx, len(order), batchRows, func(_, start, end int) error {
		b := &batch{rows: make([]float32, batchRows*width)}
		for i, row := range order[start:end] {
			copy(b.rows[i*width:], e.X.Row(row))
			b.classes[i], b.weights[i] = int32(e.Y[row]), float32(float64(classify.Weight(e.Weights, row))/meanWeight)
			if e.Offsets != nil {
				b.offsets[i] = e.Offsets[row]
			}
		}
		s.apply(b.rows)
		batches[start/batchRows] = b
		return nil
	})
}

// scaling takes the logarithm of large values, and then standardises each column.
type scaling struct{ inner, outer, shift []float32 }

func (s scaling) apply(rows []float32) { simd.SquashRows(rows, s.inner, s.outer, s.shift) }

// newScaling looks at the first rows of a random order.
func newScaling(x *interfaces.Vectors, order []int) scaling {
	const mostRows, leastNormal = 8192, 0x1p-126
	width, sample := paddedWidth(x.Dim), x.Take(order[:min(len(order), mostRows)])
	s := scaling{slices.Repeat([]float32{1}, width), slices.Repeat([]float32{1}, width), make([]float32, width)}
	padded := interfaces.NewVectors(sample.Rows, width)
	for i := range sample.Rows {
		copy(padded.Row(i), sample.Row(i))
	}
	for j := range x.Dim {
		var sizes []float32
		for i := j; i < len(sample.Data); i += x.Dim {
			if size := max(sample.Data[i], -sample.Data[i]); size > leastNormal {
				sizes = append(sizes, size)
			}
		}
		// The logarithm sets in at the lower quartile of the values that are not zero.
		if slices.Sort(sizes); len(sizes) > 0 {
			s.inner[j] = 1 / sizes[len(sizes)/4]
		}
	}
	s.apply(padded.Data)
	column := make([]float64, sample.Rows)
	for j := range width {
		for i := range column {
			column[i] = float64(padded.Data[i*width+j])
		}
		// A column that is seldom other than zero is not blown up, and a constant one is ignored.
		const quarterDoubling, rounding = 1 << 21, 1e-5
		mean, deviation := stat.PopMeanStdDev(column, nil)
		if s.outer[j] = 0; deviation > rounding*math.Abs(mean) {
			deviation = max(deviation, min(quarterDoubling, (floats.Max(column)-floats.Min(column))/4))
			s.outer[j], s.shift[j] = float32(1/deviation), float32(-mean/deviation)
		}
	}
	return s
}

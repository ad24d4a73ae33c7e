package trees

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// sampledRows is how many rows decide where the bins lie.
const sampledRows = 1 << 16

// binned is a table whose values are replaced by their bins, in two layouts.
type binned struct {
	rows, dim int
	borders   [][]float32 // by feature
	cuts      []*simd.Cuts
	columns   []int8                     // by feature, then row
	stride    int                        // of the columns: an odd number of blocks, to spread them over the cache
	panels    [][][simd.PanelWidth]uint8 // by group of features, then row
}

func blocksOf(rows int) int { return (rows + simd.BlockRows - 1) / simd.BlockRows }

func newBinned(ctx context.Context, env interfaces.Env, x *interfaces.Vectors) (*binned, error) {
	borders, err := findBorders(ctx, env, x)
	if err != nil {
		return nil, err
	}
	cuts := make([]*simd.Cuts, x.Dim)
	for feature := range cuts {
		cuts[feature] = simd.NewCuts(borders[feature])
	}
	b := &binned{rows: x.Rows, dim: x.Dim, borders: borders, cuts: cuts, stride: (blocksOf(x.Rows) | 1) * simd.BlockRows}
	b.columns = make([]int8, x.Dim*b.stride)
	for range (x.Dim + simd.PanelWidth - 1) / simd.PanelWidth {
		b.panels = append(b.panels, make([][simd.PanelWidth]uint8, x.Rows))
	}
	return b, env.ParallelRanges(ctx, x.Rows, simd.BlockRows, func(_, start, end int) error {
		fillColumns(b.columns[start:], b.stride, cuts, x.Slice(start, end))
		for feature := range x.Dim {
			panel := b.panels[feature/simd.PanelWidth][start:end]
			for i, bin := range b.column(feature)[start:end] {
				panel[i][feature%simd.PanelWidth] = uint8(bin) + 128
			}
		}
		return nil
	})
}

func (b *binned) column(feature int) []int8 { return b.columns[feature*b.stride:][:b.rows] }

// route finds the leaves of a block of rows.
func (b *binned) route(leaves *[simd.BlockRows]uint8, block int, forks []simd.Fork) {
	simd.RouteBlock(leaves, b.columns[block*simd.BlockRows:], b.stride, forks)
}

// fillColumns bins the features of x that have cuts.
func fillColumns(columns []int8, stride int, cuts []*simd.Cuts, x *interfaces.Vectors) {
	for feature, c := range cuts {
		if c != nil {
			c.Bin(columns[feature*stride:][:x.Rows], x.Data[feature:], x.Dim)
		}
	}
}

func findBorders(ctx context.Context, env interfaces.Env, x *interfaces.Vectors) ([][]float32, error) {
	// One random row from each stretch, since rows may repeat a pattern.
	sample, rng := make([]int, min(x.Rows, sampledRows)), env.Rand(0)
	for i := range sample {
		start, end := i*x.Rows/len(sample), (i+1)*x.Rows/len(sample)
		sample[i] = start + rng.IntN(end-start)
	}
	all := make([][]float32, x.Dim)
	return all, sortColumns(ctx, env, x, sample, func(feature int, sorted []float32) {
		all[feature] = borders(sorted)
	})
}

// sortColumns calls use with each column's values in the given rows, ascending.
func sortColumns(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, rows []int, use func(feature int, sorted []float32)) error {
	return env.ParallelRanges(ctx, x.Dim, simd.Lanes, func(_, start, end int) error {
		keys, sorted := simd.NewKeys(len(rows)), make([]float32, len(rows))
		for i, row := range rows {
			for lane, value := range x.Row(row)[start:end] {
				keys[i][lane] = simd.FloatKey(value)
			}
		}
		simd.SortLanes(keys)
		for lane := range end - start {
			for i := range keys {
				sorted[i] = simd.KeyFloat(keys[i][lane])
			}
			use(start+lane, sorted)
		}
		return nil
	})
}

// borders parts sorted values into bins. A value as frequent as a bin is large
// has one to itself, and the others share the remaining bins evenly.
func borders(sorted []float32) []float32 {
	starts, distinct := make([]int32, len(sorted)+1), min(len(sorted), 1) // of each value's run
	for i := 1; i < len(sorted); i++ {
		starts[distinct] = int32(i)
		if sorted[i] != sorted[i-1] {
			distinct++
		}
	}
	starts[distinct] = int32(len(sorted))
	count := func(i int) int { return int(starts[i+1] - starts[i]) }
	frequent := func(i int) bool { return count(i)*simd.Bins >= len(sorted) }
	rowsLeft, binsLeft := len(sorted), simd.Bins
	for i := range distinct {
		if frequent(i) {
			rowsLeft, binsLeft = rowsLeft-count(i), binsLeft-1
		}
	}
	cuts := make([]float32, 0, min(distinct, simd.Bins))
	filled := 0
	for i := 0; i+1 < distinct && len(cuts) < simd.Bins-1; i++ {
		if !frequent(i) {
			filled += count(i)
		}
		roomForAll := distinct-i <= simd.Bins-len(cuts)
		if roomForAll || frequent(i) || frequent(i+1) || filled*binsLeft >= rowsLeft {
			cuts = append(cuts, between(sorted[starts[i]], sorted[starts[i+1]]))
			if filled > 0 {
				rowsLeft, binsLeft, filled = rowsLeft-filled, binsLeft-1, 0
			}
		}
	}
	return cuts
}

// between returns a threshold that high exceeds and low does not.
func between(low, high float32) float32 {
	if middle := float32((float64(low) + float64(high)) / 2); middle < high {
		return middle
	}
	return low
}

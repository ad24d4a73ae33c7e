package trees

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// ranked is a table whose values are replaced by their ranks in their columns,
// which keeps every split exact and leaves room in a key for class and weight.
type ranked struct {
	dim, classes int
	y            []int
	shift        int         // the bits of a key below its rank
	ranks        []int32     // shifted, row after row
	values       [][]float32 // each column's distinct values, ascending
}

func newRanked(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, y []int, classes int) (*ranked, error) {
	shift := simd.WeightBits + bits.Len(uint(classes-1))
	if most := min(1<<31>>shift, math.MaxUint32/x.Dim); x.Rows > most {
		return nil, interfaces.Invalidf("a forest takes at most %d rows of %d values in %d classes, not %d; use gbdt", most, x.Dim, classes, x.Rows)
	}
	r := &ranked{x.Dim, classes, y, shift, make([]int32, len(x.Data)), make([][]float32, x.Dim)}
	const cacheLine = 16 // columns, so that threads seldom write to one line
	return r, env.ParallelRanges(ctx, x.Dim, cacheLine, func(_, start, end int) error {
		order := make([]int64, x.Rows)
		for feature := start; feature < end && ctx.Err() == nil; feature++ {
			for row := range order {
				order[row] = int64(simd.FloatKey(x.Data[row*x.Dim+feature]))<<32 | int64(row)
			}
			slices.Sort(order)
			var values []float32
			for i, entry := range order {
				if i == 0 || entry>>32 != order[i-1]>>32 {
					values = append(values, simd.KeyFloat(int32(entry>>32)))
				}
				r.ranks[int(uint32(entry))*x.Dim+feature] = int32(len(values)-1) << shift
			}
			r.values[feature] = values
		}
		return nil
	})
}

// payload masks the bits of a key below its rank.
func (r *ranked) payload() int32 { return 1<<r.shift - 1 }

package trees

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// rowsPerTask is how many rows a thread takes at a time; a multiple of a block's.
const rowsPerTask = 32 * simd.BlockRows

// A pair is a gradient and a weight: a sum of them, or their units.
type pair struct{ gradient, weight float64 }

// gain returns the unit of G²/H.
func (p pair) gain() float64 { return p.gradient * p.gradient / p.weight }

// A draw picks a random share of the rows, by a hash of their numbers.
type draw struct{ seed, below uint64 }

var everyRow = draw{below: 1 << 32}

func newDraw(rng *rand.Rand, share float64) draw {
	return draw{rng.Uint64(), uint64(share * (1 << 32))}
}

// at returns all ones if the row is drawn, else zero, and a number in [0,1).
func (d draw) at(row int) (mask int64, noise float64) {
	hash := d.seed + uint64(row)*0x9e3779b97f4a7c15
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	return int64(hash>>32-d.below) >> 63, float64(int64(hash>>8&0xffffff)) / (1 << 24)
}

// setTarget turns the drawn rows' gradients and weights into whole numbers, and
// the others' into zero, and returns their units. Gradients round at random, so
// that sums have no bias; weights are at least 1, so that every row counts.
func (g *grower) setTarget(ctx context.Context, target int, draw draw, gradients, weights []float32) (pair, error) {
	totals, err := g.sumRanges(ctx, 1, func(start, end int, totals *[simd.Bins]pair) {
		var total pair
		for row := start; row < end; row++ {
			total = pair{total.gradient + math.Abs(float64(gradients[row])), total.weight + float64(weights[row])}
		}
		totals[0] = total
	})
	if err != nil {
		return pair{}, err
	}
	if sum := totals[0].gradient + totals[0].weight; math.IsNaN(sum - sum) {
		return pair{}, errors.New("the derivatives of the loss are not finite")
	}
	units := pair{unitFor(totals[0].gradient), unitFor(totals[0].weight)}
	return units, g.quantize(ctx, target, draw, gradients, weights, units)
}

// unitFor returns the least power of two of which the total has under 2³⁰.
func unitFor(total float64) float64 {
	_, exponent := math.Frexp(total)
	return math.Ldexp(1, exponent-30)
}

// quantize also moves the drawn rows to the front of each task's range.
func (g *grower) quantize(ctx context.Context, target int, draw draw, gradients, weights []float32, units pair) error {
	scale, packed, gathered := pair{1 / units.gradient, 1 / units.weight}, g.targets[target], g.gathered[target]
	return g.crew.eachRange(ctx, len(packed), func(start, end int) {
		const shift = 1 << 31 // makes truncation round down
		next := start
		for row := start; row < end; row++ {
			mask, noise := draw.at(row)
			gradient := int64(float64(gradients[row])*scale.gradient+noise+shift) - shift
			packed[row] = (gradient<<32 + max(int64(float64(weights[row])*scale.weight+0.5), 1)) & mask
			g.rows[next], gathered[next] = int32(row), packed[row]
			next -= int(mask)
		}
		g.drawn[start/rowsPerTask] = next - start
	})
}

// drawnRows closes the gaps that [grower.quantize] left, and returns the rows.
func (g *grower) drawnRows() []int32 {
	total := 0
	for task, count := range g.drawn {
		if start := task * rowsPerTask; start > total {
			copy(g.rows[total:], g.rows[start:][:count])
			for _, gathered := range g.gathered {
				copy(gathered[total:], gathered[start:][:count])
			}
		}
		total += count
	}
	return g.rows[:total]
}

// route finds every row's leaf, and sums the drawn rows' values in each leaf.
func (g *grower) route(ctx context.Context, forks []simd.Fork, gradients, weights []float32) ([]pair, error) {
	return g.sumRanges(ctx, len(forks)+1, func(start, end int, sums *[simd.Bins]pair) {
		for first := start; first < end; first += simd.BlockRows {
			leaves := &g.leaves[first/simd.BlockRows]
			g.data.route(leaves, first/simd.BlockRows, forks)
			for i, packed := range g.targets[0][first:min(first+simd.BlockRows, end)] {
				drawn, sum := float32(uint32(-int32(packed))>>31), &sums[leaves[i]]
				sum.gradient += float64(drawn * gradients[first+i])
				sum.weight += float64(drawn * weights[first+i])
			}
		}
	})
}

// sumRanges adds up, in a fixed order, the first n sums of each range of rows.
func (g *grower) sumRanges(ctx context.Context, n int, sum func(start, end int, sums *[simd.Bins]pair)) ([]pair, error) {
	err := g.crew.eachRange(ctx, g.data.rows, func(start, end int) {
		part := &g.parts[start/rowsPerTask]
		clear(part[:n])
		sum(start, end, part)
	})
	totals := make([]pair, n)
	for i := range g.parts {
		for j, part := range g.parts[i][:n] {
			totals[j] = pair{totals[j].gradient + part.gradient, totals[j].weight + part.weight}
		}
	}
	return totals, err
}

package mcl

import (
	"math"

	"github.com/ppilab/ppilab/plugins/internal/shortlist"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// An expander holds one thread's buffers.
type expander struct {
	sums    []float32 // for each row; zero between calls
	read    []column  // the part of each column that went into the sums
	product column
	pruned  column
	list    shortlist.List
}

func newExpander(n int) *expander {
	return &expander{sums: make([]float32, n), product: make(column, n+1)}
}

// expand returns at least the count largest entries of m·c. They are valid until the next call.
func (x *expander) expand(m matrix, c column, count int) column {
	sums, product, size := x.sums, x.product, 0
	// Where flow is spread so thin that even the leading product is small, less is skipped.
	least := min(negligible, c[0].value*m[c[0].row][0].value/1024)
	read, products := x.read[:0], 0
	for _, step := range c {
		read = append(read, m[step.row])
	}
	x.read = read
	for i, step := range c {
		read[i] = addScaled(sums, read[i], step.value, least)
		products += len(read[i])
		// A large matrix is far from the cache. The steps fall slowly, so a later one reads about as much as this.
		const ahead, perLine = 4, 8
		if i+ahead < len(read) {
			simd.Prefetch(read[i+ahead][:min(len(read[i+ahead]), len(read[i])+perLine)])
		}
	}
	// The rows that were hit are found by whichever is shorter: reading all, or retracing the sum.
	if products > len(sums)/2 {
		bar := x.likelyBar(count)
		if product = x.reaching(bar); len(product) < count && bar > anyFlow {
			product = x.reaching(anyFlow)
		}
		clear(sums)
		return product
	}
	for _, head := range read {
		for _, e := range head {
			product[size] = entry{e.row, sums[e.row]}
			size += isPositive(sums[e.row])
			sums[e.row] = 0
		}
	}
	return product[:size]
}

const anyFlow = math.SmallestNonzeroFloat32

// likelyBar returns a value that about twice count of the sums reach, judged by a sample.
func (x *expander) likelyBar(count int) float32 {
	const stride = 16
	if len(x.sums)/8 < count { // the sample would cost more than it spares
		return anyFlow
	}
	x.list.ResetFrom(count/(stride/2)+1, anyFlow)
	for row := 0; row < len(x.sums); row += stride {
		x.list.Offer(int32(row), x.sums[row])
	}
	x.list.Items()
	return x.list.Bar()
}

// reaching returns the sums that reach the bar.
func (x *expander) reaching(bar float32) column {
	product, size, below := x.product, 0, math.Float32bits(bar)-1 // a positive number's bits are in its order
	for row, sum := range x.sums {
		product[size] = entry{int32(row), sum}
		size += int((below - math.Float32bits(sum)) >> 31)
	}
	return product[:size]
}

// isPositive is 0 for +0 and 1 for more, without a branch to mispredict.
func isPositive(x float32) int { return int(-math.Float32bits(x) >> 31) }

// addScaled adds scale·c to sums, as far as the products may still reach least,
// and returns the part of c that it used. This is the hot loop.
func addScaled(sums []float32, c column, scale, least float32) column {
	bar, rest := exponent(least/scale), c
	for ; len(rest) >= 4; rest = rest[4:] {
		if exponent(rest[0].value) < bar {
			return c[:len(c)-len(rest)]
		}
		sums[rest[0].row] += scale * rest[0].value
		sums[rest[1].row] += scale * rest[1].value
		sums[rest[2].row] += scale * rest[2].value
		sums[rest[3].row] += scale * rest[3].value
	}
	for _, e := range rest {
		sums[e.row] += scale * e.value
	}
	return c
}

// leastMass is the share of a column that pruning should leave.
const leastMass = 0.9

// prune returns the entries of c that reach the cutoff, or the selection largest
// of them. If those are too light, it returns c's recovery largest instead. The
// result is valid until the next call.
func (x *expander) prune(c column, cutoff float32, selection, recovery int) column {
	kept := x.pruned[:0]
	for _, e := range c {
		if e.value >= cutoff {
			kept = append(kept, e)
		}
	}
	kept = x.largest(kept[:0], kept, selection)
	if len(kept) < recovery && kept.mass() < leastMass {
		kept = x.largest(kept[:0], c, recovery)
	}
	x.pruned = kept
	return kept
}

// largest appends the k largest entries of c to dst, which may be c[:0].
func (x *expander) largest(dst, c column, k int) column {
	if len(c) <= k {
		return append(dst, c...)
	}
	x.list.Reset(k)
	for _, e := range c {
		x.list.Offer(e.row, e.value)
	}
	for _, item := range x.list.Items() {
		dst = append(dst, entry{item.ID(), item.Value()})
	}
	return dst
}

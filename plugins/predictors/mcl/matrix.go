package mcl

import "math"

// A matrix is sparse columns that each sum to 1.
type matrix []column

// A column is not empty. In a matrix its entries are in falling order of their
// binary exponents, so that those which matter to a product come first.
type column []entry

type entry struct {
	row   int32
	value float32
}

const entryBytes = 8

func (m matrix) bytes() (bytes int) {
	for _, c := range m {
		bytes += entryBytes * len(c)
	}
	return bytes
}

// chaos is 0 when, in every column, all entries are equal, as they are in the limit.
func (m matrix) chaos() float64 {
	worst := 0.0
	for _, c := range m {
		var sum, squares, largest float64
		for _, e := range c {
			value := float64(e.value)
			sum, squares = sum+value, squares+value*value
			if value > largest {
				largest = value
			}
		}
		// Dividing by the sum takes out the rounding of the normalisation.
		worst = max(worst, (largest/sum-squares/(sum*sum))*float64(len(c)))
	}
	return worst
}

// costOfSquaring bounds the multiplications in m·m, and the memory of m together
// with a square whose columns have at most limit entries.
func (m matrix) costOfSquaring(limit int) (products, bytes float64) {
	for _, c := range m {
		count := 0
		for _, e := range c {
			count += len(m[e.row])
		}
		products += float64(count)
		bytes += float64(entryBytes * (len(c) + min(count, limit, len(m))))
	}
	return products, bytes
}

// largest returns the greatest entry, and of equal ones that of the first row.
func (c column) largest() entry {
	best := c[0]
	for _, e := range c {
		if e.value > best.value || e.value == best.value && e.row < best.row {
			best = e
		}
	}
	return best
}

func (c column) mass() float64 {
	sum := 0.0
	for _, e := range c {
		sum += float64(e.value)
	}
	return sum
}

// negligible is the flow that float32 cannot add to a column's sum of 1. Most of
// the products in an expansion are smaller, and skipping them halves the time.
const negligible = 0x1p-25

func exponent(x float32) uint8 { return uint8(math.Float32bits(x) >> 23) }

// inflated returns c's entries raised to a power, as a column for a matrix. It
// overwrites c.
func (c column) inflated(power float64) column {
	scale := 1 / c.largest().value // scaling first keeps high powers from underflowing
	for i, e := range c {
		if value := e.value * scale; power == 2 {
			c[i].value = value * value
		} else {
			c[i].value = float32(math.Exp(power * math.Log(float64(value))))
		}
	}
	return c.normalized()
}

// normalized returns a new column for a matrix: scaled to sum to 1, in order, and
// without negligible entries. It overwrites c.
func (c column) normalized() column {
	const tiers = 26 // the exponents from that of 1 down to that of negligible
	tier := func(e entry) int { return int(exponent(1) - exponent(e.value)) }
	var start [tiers + 1]int32
	kept, scale := c[:0], float32(1/c.mass())
	for _, e := range c {
		if e.value *= scale; e.value >= negligible {
			kept = append(kept, e)
			start[tier(e)+1]++
		}
	}
	for t := range tiers {
		start[t+1] += start[t]
	}
	ordered := make(column, len(kept))
	for _, e := range kept {
		ordered[start[tier(e)]] = e
		start[tier(e)]++
	}
	return ordered
}

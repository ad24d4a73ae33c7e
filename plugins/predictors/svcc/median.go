package svcc

import (
	"math"
	"slices"
)

// sortedValues are one value of each member, in rising order. They are held as their
// bits, which are in the same order and compare without branches.
type sortedValues []memberValue

type memberValue struct {
	bits   uint64
	member int
}

func (s *sortedValues) reset(nodes []node, of func(*node) float64) {
	sorted := slices.Grow((*s)[:0], len(nodes))[:len(nodes)]
	for i := range nodes {
		value, at := memberValue{math.Float64bits(of(&nodes[i])), i}, i
		for ; at > 0 && sorted[at-1].bits > value.bits; at-- {
			sorted[at] = sorted[at-1]
		}
		sorted[at] = value
	}
	*s = sorted
}

// middle leaves out the members that a newcomer joins. It returns the largest of the other
// values, and those that may be the median once the joined members and the newcomer have theirs.
func (s sortedValues) middle(isJoined []int, joined int, buffer []uint64) (w window, largest float64) {
	missing := joined + 1
	clear(buffer[:missing]) // zeros stand below the least value
	end := missing
	for _, value := range s {
		buffer[end] = value.bits
		end += 1 - isJoined[value.member]
	}
	largest = math.Float64frombits(buffer[end-1])
	w = buffer[len(s)/2 : (len(s)+1)/2+missing+1]
	for ; end < len(s)/2+len(w); end++ {
		buffer[end] = math.MaxUint64
	}
	return w, largest
}

// A window is consecutive sorted values. A new value moves the median by no more than one
// place, so the window has one to spare for each value that is to come.
type window []uint64

// with writes to dst, which may be w, the window with a new value, and uses up one spare place.
func (w window) with(value float64, dst window) window {
	added, below, rest := math.Float64bits(value), w[0], w[1:]
	dst = dst[:len(rest)]
	for i, above := range rest {
		dst[i], below = max(below, min(above, added)), above
	}
	return dst
}

// medianWith returns the median with the last of the values.
func (w window) medianWith(value float64) float64 {
	added, last := math.Float64bits(value), len(w)-1
	lower, upper := max(w[0], min(w[1], added)), max(w[last-1], min(w[last], added))
	return (math.Float64frombits(lower) + math.Float64frombits(upper)) / 2
}

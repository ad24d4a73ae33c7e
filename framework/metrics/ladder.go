package metrics

import (
	"math"
	"math/bits"
	"slices"
)

// A ladder places any score among the positives' distinct scores, its rungs.
// Level 2i+1 is a tie with the i-th best rung, and level 2i is the gap above it.
//
// A table over the scores' leading bits spares most of the binary search.
type ladder struct {
	rungs []uint64 // as keys, so the best comes first, and then one above every key
	shift uint
	first []int32 // the first rung in each cell or after it
}

// newLadder sizes its table for the given number of look-ups.
func newLadder(positives []float64, lookups int) *ladder {
	l := &ladder{}
	for _, score := range positives {
		l.rungs = append(l.rungs, key(score))
	}
	slices.Sort(l.rungs)
	l.rungs = slices.Compact(l.rungs)
	var span uint64
	if len(l.rungs) > 0 {
		span = l.rungs[len(l.rungs)-1] - l.rungs[0]
	}
	const mostTableBits = 20
	l.shift = uint(max(0, bits.Len64(span)-min(mostTableBits, bits.Len(uint(lookups)|1))))
	// One more cell holds all that lies past the last rung.
	l.first = make([]int32, span>>l.shift+3)
	for _, rung := range l.rungs {
		l.first[(rung-l.rungs[0])>>l.shift+1]++
	}
	for cell := 1; cell < len(l.first); cell++ {
		l.first[cell] += l.first[cell-1]
	}
	l.rungs = append(l.rungs, math.MaxUint64)
	return l
}

// key maps scores to integers in reverse order, and both zeros to one integer.
func key(score float64) uint64 {
	b := math.Float64bits(score + 0)
	return b ^ (^uint64(int64(b)>>63) >> 1)
}

func (l *ladder) levels() int { return 2*len(l.rungs) - 1 }

func (l *ladder) level(score float64) int {
	k, best := key(score), l.rungs[0]
	cell := min((max(k, best)-best)>>(l.shift&63), uint64(len(l.first)-2))
	// Most cells hold one rung or none, and those take no branch.
	at := int(l.first[cell])
	if at += below(l.rungs[at], k); l.rungs[at] < k {
		further, _ := slices.BinarySearch(l.rungs[at:l.first[cell+1]], k)
		at += further
	}
	return 2*at + 1 - below(k, l.rungs[at])
}

// below is 1 if a < b, and otherwise 0.
func below(a, b uint64) int {
	_, borrow := bits.Sub64(a, b, 0)
	return int(borrow)
}

package metrics

import (
	"math"
	"math/bits"
	"slices"
)

// A ladder places any score among the positives' distinct scores, its rungs.
// Level 2i+1 is a tie with the i-th best rung, and level 2i is the gap above it.
//
// A table spares most of the binary search. Scores crowd into a few powers of
// two, so each power has its own stretch of the table, as long as its rungs need.
type ladder struct {
	rungs     []uint64 // as keys, so the best comes first, and then one above every key
	first     []int32  // the first rung in each cell of the table or after it
	stretches [1 << (64 - mantissaBits)]stretch
}

// A stretch is the cells of the keys that share a sign and an exponent.
type stretch struct {
	start uint32
	shift uint8 // turns a mantissa into a cell
}

const (
	mantissaBits = 52
	// cellsPerRung is few enough for the table to stay in cache.
	cellsPerRung = 4
)

func newLadder(positives []float64) *ladder {
	l := &ladder{}
	for _, score := range positives {
		l.rungs = append(l.rungs, key(score))
	}
	slices.Sort(l.rungs)
	l.rungs = slices.Compact(l.rungs)
	var rungsIn [len(l.stretches)]uint
	for _, rung := range l.rungs {
		rungsIn[rung>>mantissaBits]++
	}
	cells := 0
	for power, rungs := range rungsIn {
		cellBits := bits.Len(cellsPerRung * rungs)
		l.stretches[power] = stretch{uint32(cells), uint8(mantissaBits - cellBits)}
		cells += 1 << cellBits
	}
	l.first = make([]int32, cells+1)
	for _, rung := range l.rungs {
		l.first[l.cell(rung)+1]++
	}
	for cell := range cells {
		l.first[cell+1] += l.first[cell]
	}
	l.rungs = append(l.rungs, math.MaxUint64)
	return l
}

func (l *ladder) cell(key uint64) int {
	s := l.stretches[key>>mantissaBits]
	return int(s.start) + int(key&(1<<mantissaBits-1)>>(s.shift&63))
}

// key maps scores to integers in reverse order, and both zeros to one integer.
func key(score float64) uint64 {
	b := math.Float64bits(score + 0)
	return b ^ (^uint64(int64(b)>>63) >> 1)
}

// scoreOf undoes key.
func scoreOf(key uint64) float64 { return math.Float64frombits(key ^ (^uint64(int64(key)>>63) >> 1)) }

// middle returns the score of a level: its rung's, or halfway between the rungs around it.
func (l *ladder) middle(level int) float64 {
	last := len(l.rungs) - 2
	return scoreOf(l.rungs[max(level-1, 0)/2])/2 + scoreOf(l.rungs[min(level/2, last)])/2
}

func (l *ladder) levels() int { return 2*len(l.rungs) - 1 }

func (l *ladder) level(score float64) int {
	k := key(score)
	cell := l.cell(k)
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

package graph

import (
	"iter"
	"math/bits"
	"slices"
)

// A bitset is a set of small numbers. Those that meet are of one length.
type bitset []uint64

func (s bitset) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s bitset) remove(i int)   { s[i>>6] &^= 1 << (i & 63) }
func (s bitset) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

func (s bitset) setIntersection(a, b bitset) {
	for w := range s {
		s[w] = a[w] & b[w]
	}
}

func (s bitset) shared(other bitset) int {
	count := 0
	for w, word := range s {
		count += bits.OnesCount64(word & other[w])
	}
	return count
}

// first returns the least member, or -1.
func (s bitset) first() int {
	for i := range s.all() {
		return i
	}
	return -1
}

// all yields the members in order. The caller may remove the one just yielded.
func (s bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// bitRows is a table of bitsets whose storage is reused.
type bitRows struct {
	words []uint64
	width int
}

func (t *bitRows) reset(rows, columns int) {
	t.width = (columns + 63) / 64
	t.words = slices.Grow(t.words[:0], rows*t.width)[:rows*t.width]
	clear(t.words)
}

func (t *bitRows) row(i int) bitset { return t.words[i*t.width : (i+1)*t.width] }

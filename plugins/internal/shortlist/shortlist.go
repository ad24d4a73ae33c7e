// Package shortlist keeps the largest few of many values, in time linear in their number.
package shortlist

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// An Item is a value with its number. The better of two items is the greater:
// that with the larger value or, if they tie, with the lower number.
type Item uint64

func newItem(id int32, value float32) Item {
	return Item(uint32(simd.FloatKey(value))^1<<31)<<32 | Item(^uint32(id))
}

// ID returns the item's number.
func (i Item) ID() int32 { return ^int32(i) }

// Value returns the item's value.
func (i Item) Value() float32 { return simd.KeyFloat(int32(i>>32 ^ 1<<31)) }

// A List holds the best items since it was last reset.
type List struct {
	size  int
	bar   float32 // what an offer must reach
	items []Item
}

// Reset empties the list, which from now on keeps up to size items. Size is at least 1.
func (l *List) Reset(size int) { l.ResetFrom(size, float32(math.Inf(-1))) }

// ResetFrom is [List.Reset] for a list that takes no value below least.
func (l *List) ResetFrom(size int, least float32) { l.size, l.bar, l.items = size, least, l.items[:0] }

// Bar returns the least value that the list still takes.
func (l *List) Bar() float32 { return l.bar }

// Offer adds a value under a number that no other has.
func (l *List) Offer(id int32, value float32) {
	if value >= l.bar {
		l.admit(id, value)
	}
}

func (l *List) admit(id int32, value float32) {
	if l.items = append(l.items, newItem(id, value)); len(l.items)/3 == l.size {
		l.Items()
	}
}

// Items returns the best items in no useful order. They are valid until the next change.
func (l *List) Items() []Item {
	if len(l.items) > l.size {
		partition(l.items, l.size-1)
		l.items, l.bar = l.items[:l.size], l.items[l.size-1].Value()
	}
	return l.items
}

// Ranked is [List.Items], best first.
func (l *List) Ranked() []Item {
	slices.Sort(l.Items())
	slices.Reverse(l.items)
	return l.items
}

// partition puts at last the item that belongs there, and all better ones before
// it. It is quickselect, without a branch that depends on the values.
func partition(items []Item, last int) {
	for low, high := 0, len(items)-1; low < high; {
		middle := (low + high) / 2
		items[middle], items[high] = items[high], items[middle]
		pivot, better := items[high], low
		for i := low; i < high; i++ {
			item := items[i]
			items[i], items[better] = items[better], item
			_, wins := bits.Sub64(uint64(pivot), uint64(item), 0)
			better += int(wins)
		}
		items[better], items[high] = pivot, items[better]
		if better <= last {
			low = better + 1
		}
		if better >= last {
			high = better - 1
		}
	}
}

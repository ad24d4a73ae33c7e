package stack

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// A lookalikeList keeps the heaviest of one protein's arcs. Ties are broken by
// a hash, so that no part of the alphabet is preferred.
type lookalikeList struct {
	list  shortlist.List
	owner int32
}

// Multiplying by one of these undoes multiplying by the other.
const scramble, unscramble = 0x9e3779b1, 0x0e8b2f51

func (l *lookalikeList) reset(owner int32, size int) {
	l.owner = owner
	l.list.ResetFrom(size, math.SmallestNonzeroFloat32)
}

func (l *lookalikeList) offer(to int32, weight float32) {
	if to != l.owner {
		l.list.Offer(^int32(uint32(to-l.owner)*scramble), weight)
	}
}

// best returns the arcs that were kept, sorted by target.
func (l *lookalikeList) best() []arc {
	kept := make([]arc, len(l.list.Items()))
	for i, item := range l.list.Items() {
		kept[i] = arc{int32(uint32(^item.ID())*unscramble) + l.owner, item.Value()}
	}
	slices.SortFunc(kept, func(a, b arc) int { return cmp.Compare(a.to, b.to) })
	return kept
}

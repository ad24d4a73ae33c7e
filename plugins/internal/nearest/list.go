package nearest

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/shortlist"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// A list keeps the largest positive values of one protein's row. Ties are broken
// by a hash, so that no part of the alphabet is preferred.
type list struct {
	kept  shortlist.List
	owner int32
}

// Multiplying by one of these undoes multiplying by the other.
const scramble, unscramble = 0x9e3779b1, 0x0e8b2f51

func (l *list) reset(owner int32, size int) {
	l.owner = owner
	l.kept.ResetFrom(size, math.SmallestNonzeroFloat32)
}

func (l *list) offer(to int32, value float32) {
	if to != l.owner {
		l.kept.Offer(^int32(uint32(to-l.owner)*scramble), value)
	}
}

// best returns what was kept, sorted by column.
func (l *list) best() []walk.Entry {
	row := make([]walk.Entry, len(l.kept.Items()))
	for i, item := range l.kept.Items() {
		row[i] = walk.Entry{Column: int32(uint32(^item.ID())*unscramble) + l.owner, Value: item.Value()}
	}
	slices.SortFunc(row, func(a, b walk.Entry) int { return cmp.Compare(a.Column, b.Column) })
	return row
}

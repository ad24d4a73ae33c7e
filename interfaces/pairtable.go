package interfaces

import (
	"cmp"
	"slices"
)

// A PairTable holds named columns for some pairs of proteins.
//
// Its rows are sorted by A and then by B. Where a pair has no direction, A < B.
// In [Baits] and [Purifications], A is the bait. A pair may have several rows.
type PairTable struct {
	Pairs   []Pair
	Columns []PairColumn
}

// A PairColumn has a value for each row of a [PairTable], and NaN for a gap.
type PairColumn struct {
	Name   string    `json:"name"`
	Values []float32 `json:"-"`
	// Labels, if there are any, make it a column of text: a value is a position in them.
	Labels []string `json:"labels,omitempty"`
}

// Compare orders pairs by A and then by B.
func (p Pair) Compare(other Pair) int {
	return cmp.Or(cmp.Compare(p.A, other.A), cmp.Compare(p.B, other.B))
}

// Sorted returns the pair with A ≤ B.
func (p Pair) Sorted() Pair { return Pair{min(p.A, p.B), max(p.A, p.B)} }

// Column returns the named column, or nil if there is none.
func (t *PairTable) Column(name string) *PairColumn {
	if i := slices.IndexFunc(t.Columns, func(c PairColumn) bool { return c.Name == name }); i >= 0 {
		return &t.Columns[i]
	}
	return nil
}

// Find returns the rows, from start up to end, of the pair as it is ordered.
func (t *PairTable) Find(pair Pair) (start, end int) {
	start, _ = slices.BinarySearchFunc(t.Pairs, pair, Pair.Compare)
	for end = start; end < len(t.Pairs) && t.Pairs[end] == pair; {
		end++
	}
	return start, end
}

// Take returns a copy of the given rows, in the order given.
func (t *PairTable) Take(rows []int) *PairTable {
	taken := &PairTable{Pairs: takeRows(t.Pairs, rows), Columns: slices.Clone(t.Columns)}
	for i, column := range t.Columns {
		taken.Columns[i].Values = takeRows(column.Values, rows)
	}
	return taken
}

// Sorted returns a copy with the rows in the order that a table must have. Those of one pair keep theirs.
func (t *PairTable) Sorted() *PairTable {
	rows := make([]int, len(t.Pairs))
	for row := range rows {
		rows[row] = row
	}
	slices.SortFunc(rows, func(x, y int) int { return cmp.Or(t.Pairs[x].Compare(t.Pairs[y]), cmp.Compare(x, y)) })
	return t.Take(rows)
}

// Filter returns a copy of the rows that keep accepts.
func (t *PairTable) Filter(keep func(row int) bool) *PairTable {
	rows := make([]int, 0, len(t.Pairs))
	for row := range t.Pairs {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return t.Take(rows)
}

func takeRows[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

package networks

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
)

// A Precedent is the columns that the user chose for the network. A further plain
// table of pairs may be laid out alike, or not.
type Precedent struct {
	Columns                 []string
	WeightColumn, FDRColumn string
	// Knows reports whether a name is one of the network's proteins.
	Knows func(name string) bool
}

// ColumnsFor returns the choice of proteins' columns if it fits a
// [table.Reader.Plain] table, or nil. Headings fit if the table has them, and
// numbers if they find more of the network's proteins than are found without.
func (p Precedent) ColumnsFor(r *table.Reader) []string {
	if own := r.Source.Choices.Columns; len(own) > 0 {
		return own
	}
	chosen, err := pickEnds(r, p.Columns)
	if err != nil {
		return nil
	}
	if !slices.ContainsFunc(p.Columns, table.IsNumber) {
		return p.Columns
	}
	sample := r.Sample()
	known := func(ends [2]int) int {
		return sample.Count(func(row table.Row) bool { return p.Knows(row.Cell(ends[0])) && p.Knows(row.Cell(ends[1])) })
	}
	rival := 0
	if own, err := findEnds(r); err == nil && own != chosen {
		rival = known(own)
	}
	if known(chosen) > rival {
		return p.Columns
	}
	return nil
}

// followPrecedent takes over the choices that fit the table.
func (o *Options) followPrecedent(r *table.Reader) {
	o.Columns = o.Precedent.ColumnsFor(r)
	fitting := func(choice string) string {
		if _, err := r.Pick(choice); choice == "" || err != nil || table.IsNumber(choice) && o.Columns == nil {
			return ""
		}
		return choice
	}
	o.WeightColumn, o.FDRColumn = cmp.Or(o.WeightColumn, fitting(o.Precedent.WeightColumn)), fitting(o.Precedent.FDRColumn)
}

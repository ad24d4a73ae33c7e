package complexes

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// standInColumns reports whether a plain table may have a complex in each column:
// titles and no protein in its first line, and in each column below proteins that do not repeat.
func standInColumns(r *table.Reader, knows func(string) bool) bool {
	top, rows := r.Header(), r.Sample()
	if top == nil && len(rows) > 0 {
		top, rows = rows[0].Cells, rows[1:]
	}
	if len(top) < 2 || len(rows) < 2 || r.SpaceSeparated() || r.Header() != nil && r.Unheaded() || slices.ContainsFunc(top, knows) ||
		rows.Count(func(row table.Row) bool { return len(row.Cells) == len(top) }) < len(rows) {
		return false
	}
	isTitled := rows.AnyIn(0, func(text string) bool { return text == "" }) // as a short column leaves it
	for column := range top {
		isTitled = isTitled || !rows.Resembles(0, column)(top[column])
		members := rows.Values(column)
		delete(members, "")
		if !rows.AnyIn(column, knows) || len(members) < rows.Count(func(row table.Row) bool { return row.Cell(column) != "" }) {
			return false
		}
	}
	return isTitled
}

// readColumns reads one complex a column, under its name.
func readColumns(r *table.Reader, _ Options) ([]Complex, error) {
	if err := r.Plain(); err != nil {
		return nil, err
	}
	r.Tally.Format = Columns
	var complexes []Complex
	name := func(titles []string) {
		for _, title := range titles {
			complexes = append(complexes, Complex{Name: strings.Clone(title)})
		}
	}
	name(r.Header())
	r.Loosen()
	err := r.Each(func() error {
		if complexes == nil {
			name(r.Cells())
			return nil
		}
		if r.Filled() > len(complexes) {
			return r.Errorf("column %d has no complex's name above it", r.Filled())
		}
		for column := range complexes {
			complexes[column].Members = append(complexes[column].Members, r.Text(column))
		}
		return nil
	})
	if r.CountsRows(0) && len(complexes) > 0 {
		complexes = complexes[1:]
	}
	return complexes, err
}

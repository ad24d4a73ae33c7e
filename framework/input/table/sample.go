package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/source"
)

// sampleSize is the number of rows from which a table is recognised.
const sampleSize = 200

// A Row is one of the first rows of a table.
type Row struct {
	Line     int
	Cells    []string
	comment  bool
	cellKeys []string
}

// Cell returns the text in a column, which is empty if the row is too short.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Width returns the number of cells up to the last that is not empty.
func (r Row) Width() int { return width(r.Cells) }

func (r Row) filled() int { return r.count(func(cell string) bool { return cell != "" }) }

// count returns the number of cells that pass the test.
func (r Row) count(test func(string) bool) (n int) {
	for _, cell := range r.Cells {
		if test(cell) {
			n++
		}
	}
	return n
}

// Rows is a sample of rows.
type Rows []Row

// Sample returns the first rows of data, as far as the table has been settled.
func (r *Reader) Sample() Rows { return data(r.sample[r.first:]) }

func data(rows []Row) Rows {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.comment })
}

// Count returns the number of rows that pass the test.
func (rows Rows) Count(test func(Row) bool) int {
	n := 0
	for _, row := range rows {
		if test(row) {
			n++
		}
	}
	return n
}

// Most reports whether more than half of the rows pass the test.
func (rows Rows) Most(test func(Row) bool) bool { return 2*rows.Count(test) > len(rows) }

// MostIn reports whether more than half of a column's cells pass the test.
func (rows Rows) MostIn(column int, test func(string) bool) bool {
	return rows.Most(func(row Row) bool { return test(row.Cell(column)) })
}

// AnyIn reports whether a cell of the column passes the test.
func (rows Rows) AnyIn(column int, test func(string) bool) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return test(row.Cell(column)) })
}

// CountUp reports whether a column numbers the rows one by one.
func (rows Rows) CountUp(column int) bool {
	for i, row := range rows {
		number, isWhole := smallWhole(row.Cell(column))
		if first, _ := smallWhole(rows[0].Cell(column)); !isWhole || number != first+float64(i) {
			return false
		}
	}
	return len(rows) > 2
}

// Values counts how often each text occurs in a column.
func (rows Rows) Values(column int) map[string]int {
	values := map[string]int{}
	for _, row := range rows {
		values[row.Cell(column)]++
	}
	return values
}

// Width returns the rows' most common width, and how many have it.
func (rows Rows) Width() (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		w := row.Width()
		if counts[w]++; counts[w] > count || counts[w] == count && w > width {
			width, count = w, counts[w]
		}
	}
	return width, count
}

// body returns the later half of the rows, where titles have ended.
func (rows Rows) body() Rows { return rows[len(rows)/2:] }

func (rows Rows) mostOrMostOfBody(test func(Row) bool) bool {
	return rows.Most(test) || rows.body().Most(test)
}

// sampleRows splits the first rows. Of comments it keeps those near the top,
// since a header may be written as one.
func sampleRows(head string, separator byte) []Row {
	var rows []Row
	lines := source.LinesOf(head)
	cut := splitter{separator: separator, lines: lines}
	for found := 0; found < sampleSize; {
		line, ok := lines.Next()
		if !ok {
			break
		}
		row, resume := Row{Line: lines.Number, comment: cell.IsComment(line)}, *lines
		if row.comment {
			if len(rows) > sampleSize {
				continue
			}
			line = strings.TrimLeft(line, "#! ")
		}
		cut.oneLine = row.comment
		var err error
		if row.Cells, err = cut.split(line, nil); err != nil {
			// Whether an open quote is an error depends on the format.
			*lines, cut.oneLine = resume, true
			row.Cells, _ = cut.split(line, nil)
		}
		if row.Width() > 0 && (found == 0 || !isTotals(line, row.Cells)) {
			rows = append(rows, row)
			if !row.comment {
				found++
			}
		}
	}
	for len(rows) > 1 && rows[len(rows)-1].isFootnote() && slices.ContainsFunc(rows, func(row Row) bool { return row.filled() > 1 }) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

var sentence = regexp.MustCompile(`^[*†‡§]|^\pL+: .*[a-z]{2} [a-z]{2}|[A-Za-z][a-z]+,? [a-z]{2,},? [a-z]{2}|^(Notes?|Source|Abbreviations|Legend):`)

// isFootnote reports whether the row is one cell of prose, as journals put below a table.
func (r Row) isFootnote() bool { return r.filled() == 1 && sentence.MatchString(r.Cell(r.Width()-1)) }

// isTotals reports whether a line is a spreadsheet's summary of the rows above:
// a bare word such as Total, and nothing after it but numbers.
func isTotals(line string, cells []string) bool {
	return cell.IsTotal(cells[0]) && line[0] != '"' && slices.ContainsFunc(cells[1:], IsNumber) &&
		!slices.ContainsFunc(cells[1:], func(text string) bool { return !IsNumberOrMissing(text) })
}

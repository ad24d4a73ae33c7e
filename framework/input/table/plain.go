package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// Plain settles a table of the user's own making: it finds the header, if there
// is one, and skips the titles above. No row may be wider than the table. The
// user's choices of columns, if they are headings, tell which row is the header.
func (r *Reader) Plain(choices ...string) error {
	r.shape = shape{}
	if r.typed != nil {
		r.first, r.header = 1, r.sample[0].Cells
		return nil
	}
	columns, _ := r.rows().body().Width()
	r.first = r.skipTitles(columns)
	r.above = len(data(r.sample[:r.first]))
	at, err := r.findHeader(columns, slices.Concat(choices, r.Source.Choices.Columns))
	if at == None || err != nil {
		r.most = columns
		return err
	}
	r.first = at + 1
	r.useHeader(at)
	// R's write.table gives the column of row names no heading.
	if rows := r.Sample(); r.separator != comma && width(r.header) == columns-1 && len(rows.Values(0)) == len(rows) &&
		rows.Count(func(row Row) bool { return row.Width() == columns }) > 1 && len(r.header) < columns {
		r.header = append([]string{""}, r.header...)
	}
	r.most = len(r.header)
	return nil
}

// NoHeader is the value of --header for a table that has none.
const NoHeader = "none"

// findHeader returns the header's position in the sample, or [None].
func (r *Reader) findHeader(columns int, choices []string) (int, error) {
	if line := r.Source.Choices.Header; line != "" {
		at := slices.IndexFunc(r.sample, func(row Row) bool { return strconv.Itoa(row.Line) == line })
		if at == None && line != NoHeader {
			return None, r.Invalidf("--header takes %s, or the number of one of the first lines that is not empty, which %s is not", NoHeader, tally.Quote(line))
		}
		return at, nil
	}
	if headings := slices.DeleteFunc(choices, func(choice string) bool { return IsNumber(choice) || Key(choice) == "" }); len(headings) > 1 {
		for at := range r.top() {
			if !slices.ContainsFunc(headings, func(heading string) bool { return find(r.sample[at].keys(), []string{heading}) == None }) {
				return at, nil
			}
		}
	}
	at := r.namedHeader(columns)
	if at == None && (r.isFromPandas(r.first) || r.sample[r.first].Width() >= max(columns-1, min(2, columns)) && r.standsOut(r.first)) {
		at = r.first
	}
	if at == None {
		return None, nil
	}
	isSure := r.sample[at].count(isSureHeading) > 0
	if !isSure && r.recursLater(at) {
		return None, nil
	}
	if rows := data(r.sample[:at]); len(rows) > r.above {
		above := rows[len(rows)-1]
		if above.Line == r.sample[at].Line-1 && above.filled() == columns && !slices.ContainsFunc(above.Cells, isProse) {
			r.line, r.cells = r.sample[at].Line, r.sample[at].Cells
			return None, r.MisplacedHeader()
		}
	}
	r.guessed = !isSure && r.sample[at].Cell(0) != ""
	return at, nil
}

// MisplacedHeader returns the error for a current row that is a header below data.
func (r *Reader) MisplacedHeader() error {
	return r.Errorf("%s looks like a header, but rows stand above it; put # before it, or if they are titles give %s",
		tally.Examples(r.cells), r.Source.Choices.Flag("header", strconv.Itoa(r.line)))
}

// Ragged settles a table without a header, whose rows have any number of cells.
func (r *Reader) Ragged() {
	r.shape = shape{first: r.firstRow()}
}

// Need makes it an error for a row to end before any of the given columns.
func (r *Reader) Need(columns ...int) { r.least = max(r.least, slices.Max(columns)+1) }

// Loosen lets rows be wider than the table.
func (r *Reader) Loosen() { r.most = 0 }

// Columns returns the number of columns of a [Reader.Plain] table.
func (r *Reader) Columns() int {
	if r.header != nil {
		return width(r.header)
	}
	return r.most
}

// skipTitles returns the position of the first row that is no title.
func (r *Reader) skipTitles(columns int) int {
	first := None
	for at, row := range r.sample[:r.top()] {
		if row.comment {
			continue
		}
		if first == None {
			first = at
		}
		alone := row.filled() == 1 && columns > 1 && (isProse(row.Cell(0)) || r.beforeGap(at) || len(row.Cells) > 1)
		isSentence := r.separator == space && row.Width() > columns && !slices.ContainsFunc(row.Cells, IsFraction) &&
			slices.ContainsFunc(row.Cells, lowerWord.MatchString) && !r.recurs(at)
		if !alone && !isSentence && !strings.HasSuffix(row.Cell(0), ":") {
			return at
		}
	}
	return first
}

func (r *Reader) beforeGap(at int) bool {
	return at+1 < len(r.sample) && r.sample[at+1].Line > r.sample[at].Line+1
}

var lowerWord = regexp.MustCompile(`^[A-Za-z][a-z]+[.,:]?$`)

func isProse(cell string) bool { return strings.ContainsAny(cell, " :=") }

// rowCounts matches the [Key] of the heading that pandas or R give to row numbers.
var rowCounts = regexp.MustCompile(`^(|index|unnamed0|indexlevel0)$`)

// CountsRows reports whether a column only numbers the rows, as pandas and R do
// when they write a table.
func (r *Reader) CountsRows(column int) bool {
	if column == None || column >= len(r.header) || !rowCounts.MatchString(Key(r.header[column])) || r.Columns() < 2 {
		return false
	}
	rows := r.Sample()
	return len(rows.Values(column)) == len(rows) && rows.MostIn(column, func(cell string) bool {
		_, isWhole := smallWhole(cell)
		return isWhole
	})
}

// FilledDown returns how to read a column that, as in a journal's table, names each
// group of rows in its first row only. It returns nil for any other column.
func (r *Reader) FilledDown(column int) func() string {
	rows := r.Sample()
	values := rows.Values(column)
	empty := values[""]
	if r.header == nil || column == None || empty < 2 || 2*empty < len(rows) || len(values)-1 < len(rows)-empty || rows[0].Cell(column) == "" {
		return nil
	}
	r.Tally.Remarkf("took an empty cell in %s to repeat the one above", r.Label(column))
	var last string
	return func() string {
		last = cmp.Or(r.Text(column), last)
		return last
	}
}

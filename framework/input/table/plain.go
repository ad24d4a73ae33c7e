package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// Plain settles a table of the user's own making: it finds the header, if there
// is one, and skips the titles above. No row may be wider than the table.
func (r *Reader) Plain() error {
	r.shape = shape{}
	if r.typed != nil {
		r.first, r.header = 1, r.sample[0].Cells
		return nil
	}
	columns, _ := r.rows().body().Width()
	r.first = r.skipTitles(columns)
	r.above = len(data(r.sample[:r.first]))
	at := r.namedHeader(columns)
	if at == None && r.standsOut(r.first) {
		at, r.guessed = r.first, true
	}
	if at == None {
		r.most = columns
		return nil
	}
	if rows := data(r.sample[:at]); len(rows) > 3 && rows.Most(func(row Row) bool { return row.filled() == columns }) &&
		rows[len(rows)-1].Line == r.sample[at].Line-1 && !rows.MostIn(0, isProse) {
		r.line = r.sample[at].Line
		return r.Errorf("%s looks like a header, but rows of data stand above it; move it to the top", tally.Examples(r.sample[at].Cells))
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
		alone := row.filled() == 1 && columns > 1 && (isProse(row.Cell(0)) || r.beforeGap(at))
		if !alone && !strings.HasSuffix(row.Cell(0), ":") {
			return at
		}
	}
	return first
}

func (r *Reader) beforeGap(at int) bool {
	return at+1 < len(r.sample) && r.sample[at+1].Line > r.sample[at].Line+1
}

func isProse(cell string) bool { return strings.ContainsAny(cell, " :=") }

const (
	// Words that only headings are made of.
	sureWords = `proteins?|genes?|interactors?|baits?|preys?|nodes?|source|target|partners?|symbols?|names?|uniprot(kb)?|ensembl|entrez|` +
		`accessions?|identifiers?|locus|official|systematic|complex(es)?|clusters?|members?|subunits?|terms?|domains?|pfam|` +
		`alias(es)?|synonyms?|orthologu?e?s?|query|subject|weights?|scores?|confidence|evidence|interactions?|vertex|entry|orfs?$`
	// Words that are genes too (SRC, DST, ID1, to), or that only qualify others.
	unsureWords = `ids?|src|dst|from|to|orf|go|first|second|left|right|stable|string|preferred|type|ref|acc|list|human|yeast|mouse`
)

var (
	headingKey = regexp.MustCompile(`^((` + sureWords + `|` + unsureWords + `)[ab12xy]?)+$`)
	sureWord   = regexp.MustCompile(sureWords)
)

// headingScore is 2 for a cell that can only be a heading, 1 for one that may be.
func headingScore(cell string) int {
	if len(cell) >= maxHeading {
		return 0
	}
	switch key := Key(cell); {
	case !headingKey.MatchString(key):
		return 0
	case sureWord.MatchString(key):
		return 2
	}
	return 1
}

// IsHeading reports whether the text is made of the words that head columns.
func IsHeading(text string) bool { return headingScore(text) > 0 }

// namedHeader returns the position of the row near the top that reads most like
// a header, or [None].
func (r *Reader) namedHeader(columns int) int {
	best, bestScore := None, 1
	for at, row := range r.sample[:r.top()] {
		if row.Width() < columns-1 || row.filled() < min(2, columns) || r.separator == space && row.Width() > columns {
			continue
		}
		score := 0
		for _, cell := range row.Cells {
			score += headingScore(cell)
		}
		if row.comment && (score < 4 || at > r.first) || at > r.first && score < 3 && row.filled() == r.sample[r.first].filled() {
			continue
		}
		if score > bestScore && (r.overNumbers(at) || !r.recurs(at)) {
			best, bestScore = at, score
		}
	}
	return best
}

// recurs reports whether the rows below use the row's names, or their like, as
// data: "gene1" is no heading above "gene7".
func (r *Reader) recurs(at int) bool {
	cells := r.sample[at].Cells
	names := cells[:min(len(cells), 3)]
	return slices.ContainsFunc(data(r.sample[at+1:]), func(below Row) bool {
		return !slices.Equal(below.Cells, cells) && slices.ContainsFunc(below.Cells[:min(len(below.Cells), 3)], func(other string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return akin(name, other) })
		})
	})
}

func akin(name, other string) bool {
	if name == other || len(name) < 5 || headingScore(name) < 2 {
		return name == other && name != ""
	}
	ending, ok := strings.CutPrefix(other, name[:len(name)-1])
	if last := name[len(name)-1]; last == '1' || last == '2' {
		_, isCount := smallWhole(ending)
		return ok && isCount
	}
	return ok && len(ending) == 1 && unicode.IsLetter(rune(ending[0]))
}

// overNumbers reports whether the row has a word above a column of numbers.
func (r *Reader) overNumbers(at int) bool {
	below := data(r.sample[at+1:])
	for column, cell := range r.sample[at].Cells {
		if IsNumber(cell) || IsMissing(cell) || !below.AnyIn(column, IsNumber) {
			continue
		}
		if !below.AnyIn(column, func(text string) bool { return text != cell && !IsNumber(text) && !IsMissing(text) }) {
			return true
		}
	}
	return false
}

var (
	word       = regexp.MustCompile(`^[\pL][\pL _.()/-]*\d?$`)
	systematic = regexp.MustCompile(`\d{3}|^[A-Z]\d[A-Z\d]{3}\d`)
	lowerCase  = regexp.MustCompile(`\p{Ll}`)
)

// standsOut reports whether a row without a known heading is a header all the
// same, because it is unlike every row below it.
func (r *Reader) standsOut(at int) bool {
	row, below := r.sample[at], data(r.sample[at+1:])
	if len(below) == 0 || r.recurs(at) {
		return false
	}
	if row.Cell(0) == "" && row.filled() > 1 || r.overNumbers(at) {
		return true
	}
	// Each test finds something that both headings have and no name has.
	for _, test := range []func(string) bool{
		func(cell string) bool { return len(cell) <= 2 && !IsNumber(cell) },
		func(cell string) bool { return cell == "0" || cell == "1" }, // pandas numbers its columns
		func(cell string) bool {
			return word.MatchString(cell) && lowerCase.MatchString(strings.Replace(cell, "orf", "", 1))
		},
		func(cell string) bool {
			return len(below) >= 10 && !systematic.MatchString(cell) && !strings.ContainsAny(cell, "3456789")
		},
	} {
		unlike := func(column int) bool { return test(row.Cell(column)) && !below.AnyIn(column, test) }
		if unlike(0) && (row.Width() == 1 || unlike(1)) && !(IsNumber(row.Cell(0)) && below.MostIn(0, IsNumber)) {
			return true
		}
	}
	return false
}

// rowCounts matches the [Key] of the heading that pandas or R give to row numbers.
var rowCounts = regexp.MustCompile(`^(|index|unnamed0|indexlevel0)$`)

// CountsRows reports whether a column only numbers the rows, as pandas and R do
// when they write a table.
func (r *Reader) CountsRows(column int) bool {
	if column >= len(r.header) || !rowCounts.MatchString(Key(r.header[column])) || r.Columns() < 2 {
		return false
	}
	rows := r.Sample()
	return len(rows.Values(column)) == len(rows) && rows.MostIn(column, func(cell string) bool {
		_, isWhole := smallWhole(cell)
		return isWhole
	})
}

package table

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Content is the sort of thing that a column's first cells hold.
type Content int

// The sorts of content.
const (
	Nothing      Content = iota // empty cells, or the rows' own numbers
	Words                       // any other text
	Wholes                      // whole numbers: ids, or counts
	Measurements                // numbers with fractions
	Notes                       // descriptions and comments
	Lists                       // typed lists and vectors
)

var (
	isNotesHeading = Whole(`(gene|protein)?(description|note|comment|remark|function|product|annotation)s?`)
	phrase         = regexp.MustCompile(`[a-z]{4} | [a-z]{4}`)
)

// Holds returns what a column of a [Reader.Plain] table holds.
func (r *Reader) Holds(column int) Content {
	key := placedColumn{column, r.first, r.header != nil}
	content, known := r.contents[key]
	if !known {
		if r.contents == nil {
			r.contents = map[placedColumn]Content{}
		}
		content = r.classify(column)
		r.contents[key] = content
	}
	return content
}

// A placedColumn is the key under which a column's content is cached, which depends on where the data starts.
type placedColumn struct {
	column, first int
	isHeaded      bool
}

func (r *Reader) classify(column int) Content {
	sample := r.Sample()
	valued := slices.DeleteFunc(r.Sample(), func(row Row) bool { return IsMissing(row.Cell(column)) })
	switch {
	case r.IsList(column) || r.Vectors(column) != nil:
		return Lists
	case r.CountsRows(column) || len(sample) > 0 && !sample.AnyIn(column, func(cell string) bool { return cell != "" }):
		return Nothing
	case isNotesHeading(r.Heading(column)):
		return Notes
	case valued.MostIn(column, IsNumber):
		if valued.AnyIn(column, isMeasurement) {
			return Measurements
		}
		return Wholes
	// A partner may be called "heat shock 70" too, but a description follows a name that never repeats.
	case r.header == nil && column > 0 && valued.MostIn(column, phrase.MatchString) &&
		len(sample.Values(0)) == len(sample) && !sample.AnyIn(0, phrase.MatchString):
		return Notes
	}
	return Words
}

// Holding returns the columns that hold any of the sorts of content.
func (r *Reader) Holding(sorts ...Content) (columns []int) {
	for column := range r.Columns() {
		if slices.Contains(sorts, r.Holds(column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Occupied returns the columns that hold anything.
func (r *Reader) Occupied() []int { return r.Holding(Words, Wholes, Measurements, Notes, Lists) }

// isMeasurement is [IsFraction] but for the 101.0 that pandas makes of an id.
func isMeasurement(text string) bool { return IsFraction(text) && WithoutPointZero(text) == text }

// WithoutPointZero returns the id that pandas, R or NumPy wrote as a float, such as
// the 101 of 101.0 and the 100000 of 1e+05, and any other text as it is.
func WithoutPointZero(text string) string {
	if last := len(text) - 2; last > 0 && text[last:] == ".0" && wholeNumber.MatchString(text[:last]) {
		return text[:last]
	}
	if strings.Contains(text, "e+0") && withExponent.MatchString(text) {
		if value, _ := ParseNumber(text); value == math.Trunc(value) {
			return strconv.Itoa(int(value))
		}
	}
	return text
}

var (
	wholeNumber  = regexp.MustCompile(`^\d+$`)
	withExponent = regexp.MustCompile(`^\d(\.\d{18})?e\+0[0-8]$`)
)

var (
	capitals     = regexp.MustCompile(`\p{Lu}+`)
	smallLetters = regexp.MustCompile(`\p{Ll}+`)
	digits       = regexp.MustCompile(`\d+`)
)

// patternOf is the same for names that are built alike: A9 for TP53 and MDM2, and Aa9 for Cdc28.
func patternOf(name string) string {
	return digits.ReplaceAllString(smallLetters.ReplaceAllString(capitals.ReplaceAllString(name, "A"), "a"), "9")
}

// Resembles returns a test of whether a text is built like one in any of the columns.
func (rows Rows) Resembles(columns ...int) func(string) bool {
	patterns := map[string]bool{}
	for _, row := range rows {
		for _, column := range columns {
			patterns[patternOf(row.Cell(column))] = true
		}
	}
	return func(text string) bool { return text != "" && patterns[patternOf(text)] }
}

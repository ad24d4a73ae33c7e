package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// Column returns the position of the column with a role in the layout, or [None].
func (r *Reader) Column(role Role) int {
	if at, ok := r.roles[role]; ok {
		return at
	}
	return None
}

// Find returns the column under the first of the headings that occurs, or [None].
func (r *Reader) Find(headings ...string) int {
	if r.headerKeys == nil {
		r.headerKeys = keysOf(r.header)
	}
	return find(r.headerKeys, headings)
}

func find(keys, headings []string) int {
	for _, heading := range headings {
		if at := slices.Index(keys, Key(heading)); at >= 0 {
			return at
		}
	}
	return None
}

// maxHeading is the length in bytes beyond which a cell is taken for no heading.
const maxHeading = 100

// keysOf returns the [Key] of each cell that could be a heading.
func keysOf(cells []string) []string {
	var keys []string
	for _, cell := range cells {
		keys = append(keys, Key(cell[:min(len(cell), maxHeading)]))
	}
	return keys
}

// keys is [keysOf] the row's cells, found once for all layouts that are tried.
func (r *Row) keys() []string {
	if r.cellKeys == nil {
		r.cellKeys = keysOf(r.Cells)
	}
	return r.cellKeys
}

// Pick returns the column that the user chose, by heading or by number from 1.
func (r *Reader) Pick(choice string) (int, error) {
	if at := slices.Index(r.header, choice); at >= 0 && !IsNumber(choice) {
		return at, nil
	}
	width := 0
	for _, row := range r.Sample() {
		width = max(width, row.Width())
	}
	if n, err := strconv.Atoi(choice); err == nil && n >= 1 && n <= max(width, len(r.header)) {
		return n - 1, nil
	}
	if at := r.Find(choice); at != None && Key(choice) != "" {
		return at, nil
	}
	if r.header == nil {
		return None, r.Ask("no column %s: there is no header, so choose by number, from 1 to %d", tally.Quote(choice), width)
	}
	return None, r.Lacks(choice)
}

// Lacks returns the error for a table without the named column.
func (r *Reader) Lacks(heading string) error {
	if r.header == nil {
		return r.Invalidf("no column for %s: line %d has only %s", tally.Quote(heading), r.sample[r.first].Line,
			tally.Examples(r.sample[r.first].Cells))
	}
	return r.Invalidf("no column %s; the columns are %s", tally.Quote(heading), tally.List(r.header, 20))
}

// Key reduces a heading to its letters and digits, in lower case, and
// leaves out the type that Perseus puts before it, as in "C: Reverse".
func Key(heading string) string {
	if len(heading) > 3 && heading[1:3] == ": " && strings.ContainsAny(heading[:1], "CMNT") {
		heading = heading[3:]
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, heading)
}

// OneOf reports whether a heading is one of the others, but for case, spaces and punctuation.
func OneOf(heading string, others []string) bool { return find([]string{Key(heading)}, others) != None }

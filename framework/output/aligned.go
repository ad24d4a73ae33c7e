package output

import (
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/ppilab/ppilab/interfaces"
)

// shownDigits is what the eye can use; files hold every digit.
const shownDigits = 4

// Rounded returns the table's cells as people read them.
func Rounded(table interfaces.Table) []TextColumn { return textColumns(table, shownDigits) }

// WriteAligned writes the table for a person at a terminal.
func WriteAligned(w io.Writer, table interfaces.Table) error {
	columns := Rounded(table)
	aligner := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	cells := make([]string, len(columns))
	for row := -1; row < table.Len(); row++ {
		for i, column := range columns {
			if cells[i] = column.Name; row >= 0 {
				cells[i] = column.Cell(row)
			}
			cells[i] = Printable(cells[i])
		}
		if _, err := io.WriteString(aligner, strings.Join(cells, "\t")+"\n"); err != nil {
			return err
		}
	}
	return aligner.Flush()
}

// Printable replaces control characters, which a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// How much of a table a refusal shows, so that it fits a terminal.
const (
	shownRows, shownColumns, columnsAbreast, shownLetters = 3, 42, 6, 22
)

// Ask returns the refusal of a table that cannot be read without the user's
// help. It shows the first rows under numbered columns.
func (r *Reader) Ask(format string, args ...any) error {
	rows := r.Sample()
	rows = rows[:min(len(rows), shownRows)]
	if r.header != nil {
		rows = slices.Insert(rows, 0, Row{Cells: r.header})
	}
	var numbers Row
	for _, row := range rows {
		for len(numbers.Cells) < min(row.Width(), shownColumns) {
			numbers.Cells = append(numbers.Cells, strconv.Itoa(len(numbers.Cells)+1))
		}
	}
	var shown strings.Builder
	for first := 0; first < len(numbers.Cells); first += columnsAbreast {
		aligner := tabwriter.NewWriter(&shown, 0, 0, 2, ' ', 0)
		for _, row := range slices.Concat(Rows{numbers}, rows) {
			fmt.Fprint(aligner, "\n")
			for column := first; column < min(first+columnsAbreast, len(numbers.Cells)); column++ {
				fmt.Fprint(aligner, "\t", shorten(row.Cell(column)))
			}
		}
		_ = aligner.Flush() // into memory
	}
	return r.Invalidf("%w%s", fmt.Errorf(format, args...), shown.String())
}

func shorten(text string) string {
	letters := []rune(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text))
	if len(letters) > shownLetters {
		return string(letters[:shownLetters-1]) + "…"
	}
	return string(letters)
}

// ColumnsFlag words the flag that chooses this table's columns.
func (r *Reader) ColumnsFlag(value string) string { return r.Source.Choices.Flag("columns", value) }

// Chosen returns the columns that the user chose for this file, or nil.
func (r *Reader) Chosen() (columns []int, err error) {
	for _, choice := range r.Source.Choices.Columns {
		from, to, isRange := strings.Cut(choice, "-")
		if !isRange || !IsNumber(from) || to != "" && !IsNumber(to) || slices.Contains(r.header, choice) {
			from, to = choice, choice
		}
		first, err := r.Pick(from)
		if err != nil {
			return nil, err
		}
		last, err := r.Pick(cmp.Or(to, strconv.Itoa(max(first+1, r.Columns()))))
		if err != nil {
			return nil, err
		}
		if last < first {
			return nil, r.Invalidf("the range of columns %s runs backwards", choice)
		}
		for column := first; column <= last; column++ {
			columns = append(columns, column)
		}
	}
	return columns, nil
}

// Uses records what columns are read as, for the note that [Reader.Each] leaves.
func (r *Reader) Uses(what string, columns ...int) {
	var labels []string
	for _, column := range columns {
		if column != None {
			labels = append(labels, strings.TrimPrefix(r.Label(column), "column "))
		}
	}
	switch last := len(labels) - 1; {
	case last == 0:
		r.uses = append(r.uses, what+" from column "+labels[0])
	case last > 2:
		r.uses = append(r.uses, fmt.Sprintf("%s from %s columns, %s to %s", what, tally.Number(last+1), labels[0], labels[last]))
	case last > 0:
		r.uses = append(r.uses, what+" from columns "+strings.Join(labels[:last], ", ")+" and "+labels[last])
	}
}

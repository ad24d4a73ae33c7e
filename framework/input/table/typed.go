package table

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// sampleCells bounds the sample of a wide typed table, whose every cell must
// first be turned into text.
const sampleCells = 20_000

// openTyped loads a file whose columns have types.
func (r *Reader) openTyped(read func(*source.Source) (interfaces.Table, error)) error {
	columns, err := read(r.Source)
	if err != nil {
		return err
	}
	if columns.Len() == 0 {
		return r.Invalidf("the table has no rows")
	}
	r.hold(columns)
	return nil
}

// Of returns a reader of columns that were decoded from the source.
func Of(src *source.Source, columns interfaces.Table, sheet *tally.Sheet) *Reader {
	r := &Reader{Source: src, Tally: sheet}
	r.hold(columns)
	r.header = r.sample[0].Cells
	return r
}

// hold samples typed columns as text. The sample's first row holds their names.
func (r *Reader) hold(columns interfaces.Table) {
	r.typed, r.first = columns, 1
	r.sample = make([]Row, 1+min(columns.Len(), sampleSize, 2+sampleCells/len(columns)))
	for at, column := range columns {
		r.sample[0].Cells = append(r.sample[0].Cells, column.Name)
		for row := 1; row < len(r.sample); row++ {
			r.sample[row].Line = row
			r.sample[row].Cells = append(r.sample[row].Cells, r.typedText(at, row-1))
		}
	}
}

func readColumnar(src *source.Source) (interfaces.Table, error) {
	whole, err := src.Whole()
	if err != nil {
		return nil, err
	}
	content := make([]byte, whole.Size())
	if _, err := io.ReadFull(whole, content); err != nil {
		return nil, src.Explain(err)
	}
	columns, _, err := arrowio.Read(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.Name, err)
	}
	return columns, nil
}

func (r *Reader) eachTyped(row func() error) error {
	rows := r.typed.Len()
	for r.line = 1; r.line <= rows; r.line++ {
		r.Tally.Rows++
		if err := row(); err != nil {
			return err
		}
	}
	return nil
}

// Typed reports whether the file's columns have names and types of their own.
func (r *Reader) Typed() bool { return r.typed != nil }

// TypedColumn returns all values of a column of a [Reader.Typed] table, and nil for any other.
func (r *Reader) TypedColumn(column int) any {
	if column < 0 || column >= len(r.typed) {
		return nil
	}
	return r.typed[column].Values
}

// Line returns the current row's line, or its number in a [Reader.Typed] table.
func (r *Reader) Line() int { return r.line }

func (r *Reader) typedText(column, row int) string {
	switch values := r.TypedColumn(column).(type) {
	case []string:
		return strings.TrimSpace(values[row])
	case []int64:
		return strconv.FormatInt(values[row], 10)
	case []float64:
		if !math.IsNaN(values[row]) {
			return strconv.FormatFloat(values[row], 'f', -1, 64)
		}
	case []bool:
		return strconv.FormatBool(values[row])
	case [][]string:
		return strings.Join(values[row], "|")
	case *interfaces.Vectors:
		return "[…]"
	}
	return ""
}

func (r *Reader) typedNumber(column int) (float64, bool) {
	if values, ok := r.TypedColumn(column).([]float64); ok {
		return values[r.line-1], true
	}
	return 0, false
}

// IsList reports whether a column holds lists of names.
func (r *Reader) IsList(column int) bool {
	_, ok := r.TypedColumn(column).([][]string)
	return ok
}

// List returns the current row's cell in a column for which [Reader.IsList] holds.
func (r *Reader) List(column int) []string { return r.TypedColumn(column).([][]string)[r.line-1] }

// Vectors returns a whole column of vectors, or nil if it holds something else.
func (r *Reader) Vectors(column int) *interfaces.Vectors {
	vectors, _ := r.TypedColumn(column).(*interfaces.Vectors)
	return vectors
}

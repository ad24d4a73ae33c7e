package output

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/interfaces"
)

// A TextColumn is a column as cells. Vectors make one for each dimension.
type TextColumn struct {
	Name    string
	Numeric bool
	Cell    func(row int) string
}

// exact is the precision at which every number reads back unchanged.
const exact = -1

func textColumns(table interfaces.Table, digits int) []TextColumn {
	var columns []TextColumn
	for _, column := range table {
		add := func(numeric bool, text func(row int) string) {
			columns = append(columns, TextColumn{column.Name, numeric, text})
		}
		switch values := column.Values.(type) {
		case []string:
			add(false, func(row int) string { return values[row] })
		case [][]string:
			join := cell.Join
			if digits == shownDigits {
				join = func(names []string) string { return strings.Join(names, cell.Bar) }
			}
			add(false, func(row int) string { return join(values[row]) })
		case []bool:
			add(false, func(row int) string { return strconv.FormatBool(values[row]) })
		case []int64:
			add(true, func(row int) string { return strconv.FormatInt(values[row], 10) })
		case []float64:
			add(true, func(row int) string { return formatFloat(values[row], digits, 64) })
		case *interfaces.Vectors:
			for d := range values.Dim {
				columns = append(columns, TextColumn{fmt.Sprintf("%s_%d", column.Name, d), true, func(row int) string {
					if !values.Has(row) {
						return ""
					}
					return formatFloat(float64(values.Row(row)[d]), digits, 32)
				}})
			}
		}
	}
	return columns
}

func formatFloat(x float64, digits, bits int) string {
	if math.IsNaN(x) {
		return ""
	}
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(x, 'f', 0, bits)
	}
	return strconv.FormatFloat(x, 'g', digits, bits)
}

// WriteTSV writes tab-separated text with a header.
func WriteTSV(w io.Writer, table interfaces.Table) error { return writeDelimited(w, table, "\t") }

func writeCSV(w io.Writer, table interfaces.Table) error { return writeDelimited(w, table, ",") }

func writeDelimited(w io.Writer, table interfaces.Table, separator string) error {
	columns, special := textColumns(table, exact), separator+"\"\r\n"
	if len(columns) == 1 { // nothing shows which separator is meant
		special += "\t,; "
	}
	buffered, cells := bufio.NewWriter(w), make([]string, len(columns))
	for row := -1; row < table.Len(); row++ {
		for i, column := range columns {
			if cells[i] = column.Name; row >= 0 {
				cells[i] = column.Cell(row)
			}
			if row >= 0 && len(columns) == 1 && cells[i] == column.Name {
				cells[i] = cell.Quoted(cells[i]) // or it would be the header once more
			} else if row < 0 || !column.Numeric {
				cells[i] = cell.Quote(cell.Guard(cells[i]), special, i == 0)
			}
		}
		if _, err := buffered.WriteString(strings.Join(cells, separator) + "\n"); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

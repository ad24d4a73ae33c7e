package output

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// memberSeparator joins a list in one cell. Commas occur inside yeast names.
const memberSeparator = "|"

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
		add := func(numeric bool, cell func(row int) string) {
			columns = append(columns, TextColumn{column.Name, numeric, cell})
		}
		switch values := column.Values.(type) {
		case []string:
			add(false, func(row int) string { return values[row] })
		case [][]string:
			add(false, func(row int) string { return strings.Join(values[row], memberSeparator) })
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
func WriteTSV(w io.Writer, table interfaces.Table) error { return writeDelimited(w, table, '\t') }

func writeCSV(w io.Writer, table interfaces.Table) error { return writeDelimited(w, table, ',') }

func writeDelimited(w io.Writer, table interfaces.Table, separator rune) error {
	columns := textColumns(table, exact)
	writer := csv.NewWriter(w)
	writer.Comma = separator
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = asText(column.Name)
	}
	for row := range table.Len() {
		if err := writer.Write(cells); err != nil {
			return err
		}
		for i, column := range columns {
			if cells[i] = column.Cell(row); !column.Numeric {
				cells[i] = asText(cells[i])
			}
		}
	}
	return writer.WriteAll([][]string{cells})
}

// asText keeps a spreadsheet from running a cell as a formula, by putting an
// apostrophe before it. A cell that already looks escaped gets one too, so that
// reading can always take exactly one away.
func asText(cell string) string {
	if rest := strings.TrimLeft(cell, "'"); rest != "" && strings.ContainsRune("=+-@\t\r", rune(rest[0])) {
		return "'" + cell
	}
	return cell
}

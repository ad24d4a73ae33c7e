package output

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"reflect"

	"github.com/ppilab/ppilab/interfaces"
)

// WriteJSON writes an array with one object a row, in the table's column order.
// What JSON has no number for is null.
func WriteJSON(w io.Writer, table interfaces.Table) error {
	text := bytes.NewBufferString("[")
	for row := range table.Len() {
		if row > 0 {
			text.WriteByte(',')
		}
		text.WriteString("\n{")
		for i, column := range table {
			member, err := json.Marshal(map[string]any{column.Name: JSONValue(column.Values, row)})
			if err != nil {
				return err
			}
			if i > 0 {
				text.WriteByte(',')
			}
			text.Write(member[1 : len(member)-1])
		}
		text.WriteByte('}')
		if _, err := text.WriteTo(w); err != nil {
			return err
		}
	}
	text.WriteString("\n]\n")
	_, err := text.WriteTo(w)
	return err
}

// JSONValue returns a column's value as JSON holds it: nil for a gap.
func JSONValue(values any, row int) any {
	switch values := values.(type) {
	case []float64:
		return jsonNumber(values[row])
	case [][]string:
		return append([]string{}, values[row]...)
	case *interfaces.Vectors:
		if !values.Has(row) {
			return nil
		}
		vector := make([]any, values.Dim)
		for d, x := range values.Row(row) {
			vector[d] = jsonNumber(x)
		}
		return vector
	default:
		return reflect.ValueOf(values).Index(row).Interface()
	}
}

func jsonNumber[T float32 | float64](x T) any {
	if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
		return nil
	}
	return x
}

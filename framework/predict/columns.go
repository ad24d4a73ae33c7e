package predict

import (
	"math"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/interfaces"
)

// The columns that the host reads or writes, beside a score.
const (
	probabilityColumn = "probability"
	familyColumn      = "family"
)

// withEvidence appends a plugin's columns, renaming any that would hide one of the table's.
func withEvidence(table, evidence interfaces.Table) interfaces.Table {
	return withColumns(table, evidence, "evidence_")
}

func withColumns(table, more interfaces.Table, prefix string) interfaces.Table {
	for _, column := range more {
		for table.Values(column.Name) != nil {
			column.Name = prefix + column.Name
		}
		table = append(table, column)
	}
	return table
}

// without returns the table less the named columns.
func without(table interfaces.Table, names ...string) interfaces.Table {
	return slices.DeleteFunc(slices.Clone(table), func(c interfaces.Column) bool { return slices.Contains(names, c.Name) })
}

// rowsWhere returns the numbers below n that keep accepts.
func rowsWhere(n int, keep func(row int) bool) []int {
	rows := make([]int, 0, n)
	for row := range n {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// spread moves a table's rows to the given places among n, and leaves the others
// empty. Whole numbers and truth values cannot be empty, so they become floats and text.
func spread(table interfaces.Table, places []int, n int) interfaces.Table {
	if len(places) == n {
		return table
	}
	wide := slices.Clone(table)
	for i, column := range table {
		switch values := column.Values.(type) {
		case []float64:
			wide[i].Values = spreadValues(values, places, n, math.NaN(), same)
		case []float32:
			wide[i].Values = spreadValues(values, places, n, float32(math.NaN()), same)
		case []int64:
			wide[i].Values = spreadValues(values, places, n, math.NaN(), func(value int64) float64 { return float64(value) })
		case []bool:
			wide[i].Values = spreadValues(values, places, n, "", strconv.FormatBool)
		case []string:
			wide[i].Values = spreadValues(values, places, n, "", same)
		case [][]string:
			wide[i].Values = spreadValues(values, places, n, nil, same)
		case *interfaces.Vectors:
			vectors := interfaces.NewVectors(n, values.Dim)
			vectors.Missing = slices.Repeat([]bool{true}, n)
			for row, place := range places {
				vectors.Missing[place] = !values.Has(row)
				copy(vectors.Row(place), values.Row(row))
			}
			wide[i].Values = vectors
		}
	}
	return wide
}

func spreadValues[From, To any](values []From, places []int, n int, empty To, convert func(From) To) []To {
	wide := slices.Repeat([]To{empty}, n)
	for row, place := range places {
		wide[place] = convert(values[row])
	}
	return wide
}

func same[T any](value T) T { return value }

package interfaces

import (
	"reflect"
	"slices"
)

// A Table is named columns of one length.
type Table []Column

// A Column holds a []string, []int64, []float64, []float32, []bool, [][]string or
// *[Vectors]. Among floats, NaN stands for "no value".
type Column struct {
	Name   string
	Values any
}

// Len returns the number of values.
func (c Column) Len() int {
	if vectors, ok := c.Values.(*Vectors); ok {
		return vectors.Rows
	}
	return reflect.ValueOf(c.Values).Len()
}

// Len returns the number of rows.
func (t Table) Len() int {
	if len(t) == 0 {
		return 0
	}
	return t[0].Len()
}

// Values returns the values of the named column, or nil if there is none.
func (t Table) Values(name string) any {
	if i := slices.IndexFunc(t, func(c Column) bool { return c.Name == name }); i >= 0 {
		return t[i].Values
	}
	return nil
}

// Take returns a table of the given rows, in the order given.
func (t Table) Take(rows []int) Table {
	taken := make(Table, len(t))
	for i, column := range t {
		taken[i] = Column{column.Name, take(column.Values, rows)}
	}
	return taken
}

func take(values any, rows []int) any {
	if vectors, ok := values.(*Vectors); ok {
		return vectors.Take(rows)
	}
	from := reflect.ValueOf(values)
	taken := reflect.MakeSlice(from.Type(), len(rows), len(rows))
	for i, row := range rows {
		taken.Index(i).Set(from.Index(row))
	}
	return taken.Interface()
}

// ColumnOf returns the column that has one value for each of rows.
func ColumnOf[R, V any](name string, rows []R, value func(R) V) Column {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return Column{name, values}
}

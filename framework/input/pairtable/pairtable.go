// Package pairtable builds and joins the tables of pairs that readers make.
package pairtable

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// Labels numbers the texts of a labelled column. The zero value is empty.
type Labels struct {
	Texts  []string
	number map[string]int
}

// Of returns the value that stands for the text, and adds the text if it is new.
func (l *Labels) Of(text string) float32 {
	n, known := l.number[text]
	if !known {
		if l.number == nil {
			l.number = map[string]int{}
		}
		text, n = strings.Clone(text), len(l.Texts)
		l.number[text], l.Texts = n, append(l.Texts, text)
	}
	return float32(n)
}

// Add appends a row, with a value for each column.
func Add(table *interfaces.PairTable, pair interfaces.Pair, values ...float32) {
	table.Pairs = append(table.Pairs, pair)
	for c, value := range values {
		table.Columns[c].Values = append(table.Columns[c].Values, value)
	}
}

// Has reports whether a sorted table has the pair, as it is ordered.
func Has(table *interfaces.PairTable, pair interfaces.Pair) bool {
	start, end := table.Find(pair)
	return start < end
}

// Stack returns the distinct rows of tables with the same columns, sorted, and
// with sorted labels. So it does not depend on the order of any file's rows. A table may be nil.
func Stack(tables ...*interfaces.PairTable) *interfaces.PairTable {
	tables = slices.DeleteFunc(slices.Clone(tables), func(table *interfaces.PairTable) bool { return table == nil })
	all := &interfaces.PairTable{}
	for _, table := range tables {
		all.Pairs = append(all.Pairs, table.Pairs...)
	}
	for c := 0; len(tables) > 0 && c < len(tables[0].Columns); c++ {
		all.Columns = append(all.Columns, stackColumn(tables, c))
	}
	compare := func(x, y int) int {
		order := all.Pairs[x].Compare(all.Pairs[y])
		for c := 0; order == 0 && c < len(all.Columns); c++ {
			order = cmp.Compare(all.Columns[c].Values[x], all.Columns[c].Values[y])
		}
		return order
	}
	rows := make([]int, len(all.Pairs))
	for row := range rows {
		rows[row] = row
	}
	slices.SortFunc(rows, compare)
	return all.Take(slices.CompactFunc(rows, func(x, y int) bool { return compare(x, y) == 0 }))
}

func stackColumn(tables []*interfaces.PairTable, c int) interfaces.PairColumn {
	column := interfaces.PairColumn{Name: tables[0].Columns[c].Name}
	for _, table := range tables {
		column.Labels = append(column.Labels, table.Columns[c].Labels...)
	}
	slices.Sort(column.Labels)
	column.Labels = slices.Compact(column.Labels)
	for _, table := range tables {
		own := table.Columns[c]
		renumbered := make([]int, len(own.Labels))
		for i, label := range own.Labels {
			renumbered[i], _ = slices.BinarySearch(column.Labels, label)
		}
		for _, value := range own.Values {
			if own.Labels != nil {
				value = float32(renumbered[int(value)])
			}
			column.Values = append(column.Values, value)
		}
	}
	return column
}

// Beside sets tables with one row a pair side by side. A pair that one of them lacks has gaps in its columns.
func Beside(tables ...*interfaces.PairTable) *interfaces.PairTable {
	if len(tables) == 1 {
		return tables[0]
	}
	all := &interfaces.PairTable{}
	for _, table := range tables {
		all.Pairs = append(all.Pairs, table.Pairs...)
	}
	slices.SortFunc(all.Pairs, interfaces.Pair.Compare)
	all.Pairs = slices.Compact(all.Pairs)
	for _, table := range tables {
		for _, column := range table.Columns {
			values, at := slices.Repeat([]float32{float32(math.NaN())}, len(all.Pairs)), 0
			for row, pair := range table.Pairs {
				for all.Pairs[at] != pair {
					at++
				}
				values[at] = column.Values[row]
			}
			all.Columns = append(all.Columns, interfaces.PairColumn{Name: column.Name, Values: values})
		}
	}
	return all
}

// Of lists a network's pairs, with their weights in one column.
func Of(network *interfaces.Sparse, heading string) *interfaces.PairTable {
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: heading}}}
	for edge := range network.Edges() {
		Add(table, edge.Pair, float32(min(max(edge.Weight, math.SmallestNonzeroFloat32), math.MaxFloat32)))
	}
	return table
}

// DistinctFrom numbers a column's name if it is taken.
func DistinctFrom(taken []string, name string) string {
	free := name
	for n := 2; slices.Contains(taken, free); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

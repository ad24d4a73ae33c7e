package arrowio

import (
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A tableHeader is the part of a table of pairs that is not about one protein.
type tableHeader struct {
	Columns   []interfaces.PairColumn `json:"columns,omitempty"`
	OfNetwork bool                    `json:"of_network,omitempty"`
}

// addPairTable gives each of the n proteins the lists of the rows in which it is A.
func (c *columns) addPairTable(name string, table *interfaces.PairTable, n int) {
	start, partners := make([]int, n+1), make([]int32, len(table.Pairs))
	for row, pair := range table.Pairs {
		start[pair.A+1]++
		partners[row] = pair.B
	}
	for a := range n {
		start[a+1] += start[a]
	}
	c.add(name+".index", listData(start, numberData(partners)))
	for j, column := range table.Columns {
		c.add(fmt.Sprintf("%s.%d", name, j), listData(start, numberData(column.Values)))
	}
}

func (d *decoder) pairTable(name string, columns []interfaces.PairColumn) *interfaces.PairTable {
	start, partners := d.positions(name+".index", d.Rows())
	table := &interfaces.PairTable{Pairs: make([]interfaces.Pair, 0, len(partners)), Columns: columns}
	for a, row := range unflatten(start, partners) {
		for _, b := range row {
			table.Pairs = append(table.Pairs, interfaces.Pair{A: int32(a), B: b})
		}
	}
	for j := range columns {
		var valueStart []int
		if valueStart, columns[j].Values = numberLists[float32](d, fmt.Sprintf("%s.%d", name, j)); !slices.Equal(start, valueStart) {
			d.failf("the lists of %s.index and %s.%d differ in length", name, name, j)
		}
	}
	return table
}

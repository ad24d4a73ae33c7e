package conformance

import (
	"context"
	"fmt"
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// An observation is the result of any role as rows of numbers: a matrix, vectors,
// probabilities, or the scores of complexes.
type observation struct {
	values  []float64
	width   int
	members [][]int32

	// What can be asked again, if the role has that.
	matrix interfaces.Matrix
	model  interfaces.Model
	asked  *interfaces.Vectors
}

func (o observation) close() {
	if o.matrix != nil {
		_ = o.matrix.Close()
	}
	if o.model != nil {
		_ = o.model.Close()
	}
}

type cell struct{ row, column int }

func everyCell(rows, columns int) []cell {
	cells := make([]cell, rows*columns)
	for i := range cells {
		cells[i] = cell{i / columns, i % columns}
	}
	return cells
}

// agree compares cells with other values. The complaint is formatted with the
// row, the column and both values of the first that differs.
func (o observation) agree(complaint string, tolerance float64, cells []cell, other func(i int, c cell) float64) error {
	// The diagonal of a matrix means nothing, and may dwarf the rest.
	counts := func(c cell) bool { return o.matrix == nil || c.row != c.column }
	largest := 0.0
	for i, value := range o.values {
		if counts(cell{i / o.width, i % o.width}) {
			largest = max(largest, math.Abs(value))
		}
	}
	for i, c := range cells {
		if own := o.values[c.row*o.width+c.column]; counts(c) && math.Abs(own-other(i, c)) > tolerance*largest {
			return fmt.Errorf(complaint, c.row, c.column, own, other(i, c))
		}
	}
	return nil
}

// stride picks a subset without a pattern that a plugin's blocks could share.
const stride = 37

func (o observation) someVectors(ctx context.Context) ([]cell, []float64, error) {
	var rows []int
	var cells []cell
	for row := o.asked.Rows - 1; row >= 0; row -= stride {
		rows = append(rows, row)
		for class := range o.width {
			cells = append(cells, cell{row, class})
		}
	}
	values, err := o.model.Probabilities(ctx, o.asked.Take(rows))
	return cells, values, err
}

// spreadPairs returns pairs from all over a matrix, in both orders.
func (o observation) spreadPairs() (cells []cell, pairs []interfaces.Pair) {
	for i := len(o.values) - 1; i >= 0; i -= stride {
		c := cell{i / o.width, i % o.width}
		cells, pairs = append(cells, c), append(pairs, interfaces.Pair{A: int32(c.row), B: int32(c.column)})
	}
	return cells, pairs
}

func (o observation) somePairs(ctx context.Context) ([]cell, []float64, error) {
	cells, pairs := o.spreadPairs()
	values := make([]float64, len(pairs))
	return cells, values, o.matrix.Entries(ctx, pairs, values)
}

func (o observation) oneRow(ctx context.Context) ([]cell, []float64, error) {
	return o.block(ctx, interfaces.Block{Start: stride, End: stride + 1})
}

func (o observation) upperRows(ctx context.Context) ([]cell, []float64, error) {
	return o.block(ctx, interfaces.Block{Start: stride, End: 2 * stride, Upper: true})
}

func (o observation) block(ctx context.Context, block interfaces.Block) (cells []cell, values []float64, err error) {
	rows := make([]float64, block.Len()*o.width)
	err = o.matrix.Rows(ctx, block, rows)
	for i, c := range everyCell(block.Len(), o.width) {
		if c.row += block.Start; c.column >= block.FirstColumn(c.row) {
			cells, values = append(cells, c), append(values, rows[i])
		}
	}
	return cells, values, err
}

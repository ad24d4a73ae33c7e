package walk

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// A Step is a sparse matrix with positive values, and its transpose. Unlike a
// network it may have a direction, and may lead from proteins to terms.
type Step struct{ Out, In *interfaces.Sparse }

// Symmetric returns the step along a matrix that is its own transpose.
func Symmetric(m *interfaces.Sparse) Step { return Step{m, m} }

// Directed returns the step along a matrix with so many columns.
func Directed(m *interfaces.Sparse, columns int) Step {
	in := &interfaces.Sparse{Start: make([]int, columns+1), Index: make([]int32, len(m.Index)), Value: make([]float64, len(m.Index))}
	for _, y := range m.Index {
		in.Start[y+1]++
	}
	for y := range columns {
		in.Start[y+1] += in.Start[y]
	}
	next := slices.Clone(in.Start)
	for x := range int32(m.Size()) {
		weights := m.Weights(x)
		for i, y := range m.Neighbors(x) {
			in.Index[next[y]], in.Value[next[y]] = x, weights[i]
			next[y]++
		}
	}
	return Step{m, in}
}

// Reversed returns the same step backwards.
func (s Step) Reversed() Step { return Step{s.In, s.Out} }

// Reweighted gives the step other values, and keeps them above zero.
func (s Step) Reweighted(weight func(from, to int32, old float64) float64) Step {
	const least = 1e-30
	return Step{
		linalg.MapSparse(s.Out, func(x, y int32, old float64) float64 { return max(weight(x, y, old), least) }),
		linalg.MapSparse(s.In, func(y, x int32, old float64) float64 { return max(weight(x, y, old), least) }),
	}
}

// Times returns the matrix times a vector.
func (s Step) Times(vector []float64) []float64 {
	product := make([]float64, s.Out.Size())
	for x := range product {
		product[x] = dot(s.Out, int32(x), vector)
	}
	return product
}

// RowSums returns the summed weight of the ways out of each place.
func (s Step) RowSums() []float64 { return s.Times(slices.Repeat([]float64{1}, s.In.Size())) }

func dot(m *interfaces.Sparse, row int32, vector []float64) (sum float64) {
	columns := m.Neighbors(row)
	weights := m.Weights(row)[:len(columns)]
	for i, y := range columns {
		sum += weights[i] * vector[y]
	}
	return sum
}

// An Entry is one value of a row.
type Entry struct {
	Column int32
	Value  float32
}

// OfRows returns the step with the given sorted rows, without the entries that are not positive.
func OfRows(rows [][]Entry, columns int) Step {
	var count int
	for _, row := range rows {
		count += len(row)
	}
	m := &interfaces.Sparse{Start: make([]int, len(rows)+1), Index: make([]int32, 0, count), Value: make([]float64, 0, count)}
	for x, row := range rows {
		for _, entry := range row {
			if entry.Value > 0 {
				m.Index, m.Value = append(m.Index, entry.Column), append(m.Value, float64(entry.Value))
			}
		}
		m.Start[x+1] = len(m.Index)
	}
	return Directed(m, columns)
}

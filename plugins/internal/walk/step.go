package walk

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// A Step is a sparse matrix with positive values, and its transpose. Unlike a
// network it may have a direction, and may lead from proteins to terms.
type Step struct {
	Out, In *interfaces.Sparse
	// unit says that every value is 1, and stays that the matrix is diagonal. Both spare work.
	unit, stays bool
}

// Symmetric returns the step along a matrix that is its own transpose.
func Symmetric(m *interfaces.Sparse) Step {
	return Step{Out: m, In: m, unit: !slices.ContainsFunc(m.Value, func(value float64) bool { return value != 1 })}
}

// Weigh returns the step that stays in each place, and multiplies by its worth. It is never a walk's last.
func Weigh(worth []float64) Step {
	m := &interfaces.Sparse{Start: make([]int, len(worth)+1), Index: make([]int32, len(worth)), Value: worth}
	for x := range worth {
		m.Start[x+1], m.Index[x] = x+1, int32(x)
	}
	return Step{Out: m, In: m, stays: true}
}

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
	return Step{Out: m, In: in}
}

// Reversed returns the same step backwards.
func (s Step) Reversed() Step {
	s.Out, s.In = s.In, s.Out
	return s
}

// Reweighted gives the step other values, and keeps them above zero.
func (s Step) Reweighted(weight func(from, to int32, old float64) float64) Step {
	const least = 1e-30
	return Step{
		Out: linalg.MapSparse(s.Out, func(x, y int32, old float64) float64 { return max(weight(x, y, old), least) }),
		In:  linalg.MapSparse(s.In, func(y, x int32, old float64) float64 { return max(weight(x, y, old), least) }),
	}
}

// Times returns the matrix times a vector.
func (s Step) Times(vector []float64) []float64 {
	product := make([]float64, s.Out.Size())
	for x := range product {
		weights := s.Out.Weights(int32(x))
		for i, y := range s.Out.Neighbors(int32(x)) {
			product[x] += weights[i] * vector[y]
		}
	}
	return product
}

// RowSums returns the summed weight of the ways out of each place.
func (s Step) RowSums() []float64 { return s.Times(slices.Repeat([]float64{1}, s.In.Size())) }

// advance takes the step from one of two reaches, and returns the one that holds the result.
func (s Step) advance(here *paths.Reach, reaches *[2]*paths.Reach) *paths.Reach {
	if s.stays {
		for _, p := range here.Proteins {
			here.Value[p] *= s.Out.Value[p]
		}
		return here
	}
	next := reaches[0]
	if next == here {
		next = reaches[1]
	}
	if s.unit {
		next.Spread(s.Out, here.Proteins, here.Value, 0)
	} else {
		next.Step(here, s.Out)
	}
	return next
}

// arriving returns what the step brings from a reach to the place y.
func (s Step) arriving(from *paths.Reach, y int32) float64 {
	if s.unit {
		return from.Sum(s.In.Neighbors(y))
	}
	return from.Dot(s.In, y)
}

// addEnds adds the step's row p, times an amount, to dst from the column first on.
func (s Step) addEnds(dst []float64, p, first int32, amount float64) {
	to := s.Out.Neighbors(p)
	if s.unit {
		for i := len(to) - 1; i >= 0 && to[i] >= first; i-- {
			dst[to[i]] += amount
		}
		return
	}
	for i, weights := len(to)-1, s.Out.Weights(p)[:len(to)]; i >= 0 && to[i] >= first; i-- {
		dst[to[i]] += amount * weights[i]
	}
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

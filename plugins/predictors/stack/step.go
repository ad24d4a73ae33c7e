package stack

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// arcs is a sparse matrix with positive weights and sorted rows. Unlike a
// network it has a direction, and may lead from proteins to terms.
type arcs struct {
	start   []int
	to      []int32
	weight  []float32
	columns int
}

type arc struct {
	to     int32
	weight float32
}

func (a arcs) rows() int { return len(a.start) - 1 }

func (a arcs) from(x int32) (to []int32, weight []float32) {
	return a.to[a.start[x]:a.start[x+1]], a.weight[a.start[x]:a.start[x+1]]
}

// arcsOf joins sorted rows, without the arcs whose weight is not positive.
func arcsOf(rows [][]arc, columns int) arcs {
	var count int
	for _, row := range rows {
		count += len(row)
	}
	a := arcs{make([]int, len(rows)+1), make([]int32, 0, count), make([]float32, 0, count), columns}
	for x, row := range rows {
		for _, each := range row {
			if each.weight > 0 {
				a.to, a.weight = append(a.to, each.to), append(a.weight, each.weight)
			}
		}
		a.start[x+1] = len(a.to)
	}
	return a
}

// edgesOf returns a network's edges, both ways round and each of weight 1.
func edgesOf(network *interfaces.Sparse) arcs {
	return arcs{network.Start, network.Index, slices.Repeat([]float32{1}, len(network.Index)), network.Size()}
}

// reweighted gives the arcs other weights, and keeps them above zero.
func (a arcs) reweighted(weight func(x, y int32, old float32) float32) arcs {
	const least = 1e-30
	weights := make([]float32, len(a.weight))
	for x := range int32(a.rows()) {
		for i := a.start[x]; i < a.start[x+1]; i++ {
			weights[i] = max(weight(x, a.to[i], a.weight[i]), least)
		}
	}
	return arcs{a.start, a.to, weights, a.columns}
}

func (a arcs) transposed() arcs {
	t := arcs{make([]int, a.columns+1), make([]int32, len(a.to)), make([]float32, len(a.to)), a.rows()}
	for _, y := range a.to {
		t.start[y+1]++
	}
	for y := range a.columns {
		t.start[y+1] += t.start[y]
	}
	next := slices.Clone(t.start)
	for x := range int32(a.rows()) {
		to, weight := a.from(x)
		for i, y := range to {
			t.to[next[y]], t.weight[next[y]] = x, weight[i]
			next[y]++
		}
	}
	return t
}

// sparse returns the arcs in the form that sparse products take. It is not symmetric.
func (a arcs) sparse() *interfaces.Sparse {
	weights := make([]float64, len(a.weight))
	for i, weight := range a.weight {
		weights[i] = float64(weight)
	}
	return &interfaces.Sparse{Start: a.start, Index: a.to, Value: weights}
}

// dot returns row x times a vector.
func (a arcs) dot(x int32, vector []float64) (sum float64) {
	to, weight := a.from(x)
	for i, y := range to {
		sum += float64(weight[i]) * vector[y]
	}
	return sum
}

// times returns the matrix times a vector.
func (a arcs) times(vector []float64) []float64 {
	product := make([]float64, a.rows())
	for x := range product {
		product[x] = a.dot(int32(x), vector)
	}
	return product
}

func (a arcs) rowSums() []float64 { return a.times(ones(a.columns)) }

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// A step is arcs that can be followed either way.
type step struct{ out, in arcs }

func stepOf(a arcs) step { return step{a, a.transposed()} }

func (s step) reversed() step { return step{s.in, s.out} }

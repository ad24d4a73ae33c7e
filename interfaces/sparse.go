package interfaces

import (
	"iter"
	"slices"
)

// A Pair is two proteins, by position.
type Pair struct{ A, B int32 }

// An Edge is a weighted pair.
type Edge struct {
	Pair
	Weight float64
}

// Sparse is a symmetric matrix in compressed sparse rows, with both triangles
// stored. Row i has the sorted columns Index[Start[i]:Start[i+1]].
type Sparse struct {
	Start []int
	Index []int32
	Value []float64
}

// NewSparse returns the n by n matrix with the given entries and their mirror
// images. Of a pair that is listed more than once, either way round, the
// largest weight counts, so the order of the edges changes nothing.
func NewSparse(n int, edges []Edge) *Sparse {
	// Transposing a symmetric matrix sorts its rows in linear time.
	return scatter(n, edges).sortedWithoutRepeats()
}

func scatter(n int, edges []Edge) *Sparse {
	start := make([]int, n+1)
	for _, e := range edges {
		start[e.A+1]++
		start[e.B+1]++
	}
	for i := range n {
		start[i+1] += start[i]
	}
	s := &Sparse{Start: start, Index: make([]int32, start[n]), Value: make([]float64, start[n])}
	next := slices.Clone(start)
	for _, e := range edges {
		s.Index[next[e.A]], s.Value[next[e.A]] = e.B, e.Weight
		next[e.A]++
		s.Index[next[e.B]], s.Value[next[e.B]] = e.A, e.Weight
		next[e.B]++
	}
	return s
}

func (s *Sparse) sortedWithoutRepeats() *Sparse {
	index, value := make([]int32, len(s.Index)), make([]float64, len(s.Value))
	end := slices.Clone(s.Start)
	for i := range int32(s.Size()) {
		weights := s.Weights(i)
		for k, j := range s.Neighbors(i) {
			if at := end[j]; at > s.Start[j] && index[at-1] == i {
				value[at-1] = max(value[at-1], weights[k])
			} else {
				index[at], value[at] = i, weights[k]
				end[j]++
			}
		}
	}
	start := make([]int, len(s.Start))
	for i := range s.Size() {
		copy(value[start[i]:], value[s.Start[i]:end[i]])
		start[i+1] = start[i] + copy(index[start[i]:], index[s.Start[i]:end[i]])
	}
	return &Sparse{Start: start, Index: index[:start[s.Size()]], Value: value[:start[s.Size()]]}
}

// Size returns the number of rows.
func (s *Sparse) Size() int { return len(s.Start) - 1 }

// EdgeCount returns the number of pairs in a matrix without a diagonal.
func (s *Sparse) EdgeCount() int { return len(s.Index) / 2 }

// Degree returns the number of entries in row i.
func (s *Sparse) Degree(i int32) int { return s.Start[i+1] - s.Start[i] }

// Neighbors returns the sorted columns of row i, sharing their storage.
func (s *Sparse) Neighbors(i int32) []int32 { return s.Index[s.Start[i]:s.Start[i+1]:s.Start[i+1]] }

// Weights returns the values that go with [Sparse.Neighbors].
func (s *Sparse) Weights(i int32) []float64 { return s.Value[s.Start[i]:s.Start[i+1]:s.Start[i+1]] }

// At returns the entry (a, b), or 0 when none is stored.
func (s *Sparse) At(a, b int32) float64 {
	if k, found := slices.BinarySearch(s.Neighbors(a), b); found {
		return s.Value[s.Start[a]+k]
	}
	return 0
}

// Has reports whether the entry (a, b) is stored.
func (s *Sparse) Has(a, b int32) bool {
	_, found := slices.BinarySearch(s.Neighbors(a), b)
	return found
}

// HubFirst orders a pair by falling degree, and then by position.
func (s *Sparse) HubFirst(pair Pair) Pair {
	if a, b := s.Degree(pair.A), s.Degree(pair.B); a > b || a == b && pair.A < pair.B {
		return pair
	}
	return Pair{pair.B, pair.A}
}

// Weighted reports whether the stored values differ from one another.
func (s *Sparse) Weighted() bool {
	return slices.ContainsFunc(s.Value, func(w float64) bool { return w != s.Value[0] })
}

// Edges yields the entries above the diagonal, in order.
func (s *Sparse) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for a := range int32(s.Size()) {
			weights := s.Weights(a)
			for k, b := range s.Neighbors(a) {
				if a < b && !yield(Edge{Pair{a, b}, weights[k]}) {
					return
				}
			}
		}
	}
}

// Components numbers the connected components from 0, and returns each
// protein's number and their count. An isolated protein is a component.
func (s *Sparse) Components() (component []int32, count int) {
	component = slices.Repeat([]int32{-1}, s.Size())
	var open []int32
	for root := range component {
		if component[root] >= 0 {
			continue
		}
		component[root] = int32(count)
		for open = append(open, int32(root)); len(open) > 0; {
			protein := open[len(open)-1]
			open = open[:len(open)-1]
			for _, next := range s.Neighbors(protein) {
				if component[next] < 0 {
					component[next] = int32(count)
					open = append(open, next)
				}
			}
		}
		count++
	}
	return component, count
}

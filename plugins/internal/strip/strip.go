// Package strip computes a few rows of a product of sparse matrices side by side,
// so that one pass over a matrix serves them all in the vector registers.
package strip

import (
	"math/bits"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Width is the most sources that a strip takes.
const Width = 32

// A Strip holds a value for each place and each of a few sources. The values of
// one source do not depend on the others.
type Strip struct {
	values          []float64
	sources, stride int
}

var pool = sync.Pool{New: func() any { return new(Strip) }}

// New returns a strip of zeros. The caller frees it.
func New(places, sources int) *Strip {
	s := pool.Get().(*Strip)
	// Whole vectors, taken in one pass, are faster than a ragged end.
	s.sources, s.stride = sources, max(4, 1<<bits.Len(uint(sources-1)))
	s.values = append(s.values[:0], make([]float64, places*s.stride)...)
	return s
}

// Free gives the strip's memory to the next one.
func (s *Strip) Free() { pool.Put(s) }

// At returns a source's value at a place.
func (s *Strip) At(place int32, source int) float64 { return s.values[int(place)*s.stride+source] }

// Add adds to a source's value at a place.
func (s *Strip) Add(place int32, source int, amount float64) {
	s.values[int(place)*s.stride+source] += amount
}

// Step replaces s by scale·m·from + keep·s, at the places from first on. Both
// strips have the same sources, and from has a place for each column of m.
func (s *Strip) Step(m *interfaces.Sparse, from *Strip, first int, scale, keep float64) {
	const placesPerCall = 1 << 12 // assembly cannot be preempted, and the collector would wait for it
	for ; first < m.Size(); first += placesPerCall {
		rows := simd.SparseRows{Start: m.Start[first : min(first+placesPerCall, m.Size())+1], Index: m.Index, Value: m.Value}
		rows.Multiply(s.values[first*s.stride:], s.stride, from.values, s.stride, s.stride, scale, keep)
	}
}

// CopyTo overwrites one row of dst for each source, from the column first on.
// The rows are n long.
func (s *Strip) CopyTo(dst []float64, n, first int) {
	s.eachPiece(dst, n, first, func(row, values []float64, _ int) {
		for i := range row {
			row[i] = values[i*s.stride]
		}
	})
}

// AddTo is [Strip.CopyTo], but adds each value times the weight of its place.
func (s *Strip) AddTo(dst, weights []float64, first int) {
	s.eachPiece(dst, len(weights), first, func(row, values []float64, place int) {
		for i, weight := range weights[place:][:len(row)] {
			row[i] += float64(weight * values[i*s.stride]) // not fused, so that it rounds alike everywhere
		}
	})
}

// eachPiece visits the rows in pieces whose values stay in the first-level cache.
func (s *Strip) eachPiece(dst []float64, n, first int, visit func(row, values []float64, place int)) {
	const placesPerPiece = 64
	for ; first < n; first += placesPerPiece {
		for source := range s.sources {
			visit(dst[source*n:][first:min(first+placesPerPiece, n)], s.values[first*s.stride+source:], first)
		}
	}
}

package embed

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// An operator joins two vectors entry by entry, the same either way round.
type operator struct {
	apply func(dst, x, y []float32)
	// polynomial is the same operator written out, or nil if it is none.
	polynomial *polynomial
}

// A polynomial is product·xy + sum·(x + y) + squares·(x² + y²).
type polynomial struct{ product, sum, squares float64 }

var operators = map[string]operator{
	"hadamard": {func(dst, x, y []float32) {
		for d := range dst {
			dst[d] = x[d] * y[d]
		}
	}, &polynomial{product: 1}},
	"average": {func(dst, x, y []float32) {
		for d := range dst {
			dst[d] = (x[d] + y[d]) / 2
		}
	}, &polynomial{sum: 0.5}},
	"l1": {func(dst, x, y []float32) {
		for d := range dst {
			dst[d] = float32(math.Abs(float64(x[d] - y[d])))
		}
	}, nil},
	"l2": {func(dst, x, y []float32) {
		for d := range dst {
			dst[d] = (x[d] - y[d]) * (x[d] - y[d])
		}
	}, &polynomial{product: -2, squares: 1}},
}

// A describer turns pairs of proteins into rows for the classifier.
type describer struct {
	vectors   *interfaces.Vectors
	operators []operator
}

func newDescriber(vectors *interfaces.Vectors, names []string) describer {
	d := describer{vectors: vectors}
	for _, name := range names {
		d.operators = append(d.operators, operators[name])
	}
	return d
}

func (d describer) width() int { return len(d.operators) * d.vectors.Dim }

// pairs returns a row for each pair, in buffer if that is large enough.
func (d describer) pairs(pairs []interfaces.Pair, buffer []float32) *interfaces.Vectors {
	dim, size := d.vectors.Dim, len(pairs)*d.width()
	rows := &interfaces.Vectors{Rows: len(pairs), Dim: d.width(), Data: slices.Grow(buffer[:0], size)[:size]}
	for i, pair := range pairs {
		for k, op := range d.operators {
			op.apply(rows.Row(i)[k*dim:][:dim], d.vectors.Row(int(pair.A)), d.vectors.Row(int(pair.B)))
		}
	}
	return rows
}

package leak

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
)

// vectorViews read each file's or run's columns apart, so that others cannot drown a leak.
func vectorViews(vectors *interfaces.Vectors) (views []view) {
	groups, start := vectors.Groups, 0
	if len(groups) < 2 {
		groups = []interfaces.Group{{Dim: vectors.Dim}}
	}
	for _, group := range groups {
		of := ""
		if group.Name != "" {
			of = " in " + group.Name
		}
		c := newColumns(vectors, start, group.Dim)
		views = append(views,
			byPair("the cosine"+of, func(p interfaces.Pair) float64 { return floats.Sum(c.products(p)) }),
			view{"a weighted product" + of, c.weighted})
		start += group.Dim
	}
	return views
}

// columns are some of the vectors' columns, which are read less their means.
type columns struct {
	vectors *interfaces.Vectors
	start   int
	means   []float64
}

func newColumns(vectors *interfaces.Vectors, start, dim int) columns {
	c, counts := columns{vectors, start, make([]float64, dim)}, make([]float64, dim)
	for p := range vectors.Rows {
		for d, value := range vectors.Row(p)[start:][:dim] {
			if vectors.Has(p) && !math.IsNaN(float64(value)) {
				counts[d]++
				c.means[d] += (float64(value) - c.means[d]) / counts[d]
			}
		}
	}
	return c
}

// unit returns a protein's row at length 1, with 0 for a gap. One without data is NaN.
func (c columns) unit(protein int32) []float64 {
	row := make([]float64, len(c.means))
	for d, value := range c.vectors.Row(int(protein))[c.start:][:len(row)] {
		if c.vectors.Has(int(protein)) && !math.IsNaN(float64(value)) {
			row[d] = float64(value) - c.means[d]
		}
	}
	floats.Scale(1/floats.Norm(row, 2), row)
	return row
}

func (c columns) products(pair interfaces.Pair) []float64 {
	row := c.unit(pair.A)
	floats.Mul(row, c.unit(pair.B))
	return row
}

// weighted gives each column's product the weight, of either sign, that tells the other
// folds' interactions from their controls. The factors of a matrix hide its entries from the cosine.
func (c columns) weighted(cases []contrast) [][]float64 {
	const folds = 5
	dim := len(c.means)
	var sums [folds][]float64
	for fold := range sums {
		sums[fold] = make([]float64, dim)
	}
	squares := make([]float64, dim)
	for i, pairs := range cases {
		own := c.products(pairs[0])
		for _, control := range pairs[1:] {
			for d, product := range c.products(control) {
				if difference := own[d] - product; !math.IsNaN(difference) {
					sums[i%folds][d] += difference
					squares[d] += difference * difference
				}
			}
		}
	}
	scores, weights := make([][]float64, len(cases)), make([]float64, dim)
	for fold := range folds {
		for d := range weights {
			weights[d] = 0
			for other, sum := range sums {
				if other != fold && squares[d] > 0 {
					weights[d] += sum[d] / squares[d]
				}
			}
		}
		for i := fold; i < len(cases); i += folds {
			for _, pair := range cases[i] {
				scores[i] = append(scores[i], floats.Dot(weights, c.products(pair)))
			}
		}
	}
	return scores
}

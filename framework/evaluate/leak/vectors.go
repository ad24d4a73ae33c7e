package leak

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// vectorViews read each file's or run's columns apart, so that others cannot drown a leak.
func vectorViews(vectors *interfaces.Vectors, whole *interfaces.Sparse) (views []view) {
	groups, start := vectors.Groups, 0
	if len(groups) < 2 {
		groups = []interfaces.Group{{Dim: vectors.Dim}}
	}
	for _, group := range groups {
		of := ""
		if group.Name != "" {
			of = " in " + group.Name
		}
		columns := interfaces.NewVectors(vectors.Rows, group.Dim)
		for p := range vectors.Rows {
			if vectors.Has(p) {
				copy(columns.Row(p), vectors.Row(p)[start:])
			}
		}
		c := newDirections(columns)
		views = append(views, byPair("the cosine"+of, c.cosine), view{"a weighted product" + of, c.weighted}, throughPartners("the cosine"+of, c.cosine, whole),
			asEigenvectors("the eigenvector equation"+of, columns, whole, func(float64) float64 { return 1 }))
		if whole.Weighted() {
			views = append(views, asEigenvectors("the weighted eigenvector equation"+of, columns, whole, func(edge float64) float64 { return edge }))
		}
		start += group.Dim
	}
	return views
}

// directions hold each protein's direction less the mean
// direction, at length 1. A factorisation gives most proteins very short vectors, which
// the mean of the vectors themselves would swamp. A protein without data has NaN.
type directions struct{ *interfaces.Vectors }

func newDirections(vectors *interfaces.Vectors) directions {
	c, means, counts := directions{interfaces.NewVectors(vectors.Rows, vectors.Dim)}, make([]float32, vectors.Dim), make([]float32, vectors.Dim)
	copy(c.Data, vectors.Data)
	for p := range c.Rows {
		row := c.Row(p)
		normalise(row)
		for d, value := range row {
			if !math.IsNaN(float64(value)) {
				counts[d]++
				means[d] += (value - means[d]) / counts[d]
			}
		}
	}
	for p := range c.Rows {
		row := c.Row(p)
		for d := range row {
			if row[d] -= means[d]; math.IsNaN(float64(row[d])) {
				row[d] = 0
			}
		}
		normalise(row)
	}
	return c
}

// normalise scales the row to length 1, apart from its gaps. A row of zeros becomes all gaps.
func normalise(row []float32) {
	var squares float64
	for _, value := range row {
		if !math.IsNaN(float64(value)) {
			squares += float64(value) * float64(value)
		}
	}
	length := math.Sqrt(squares)
	for d, value := range row {
		row[d] = float32(float64(value) / length)
	}
}

func (c directions) cosine(pair interfaces.Pair) float64 {
	return float64(blas32.Implementation().Sdot(c.Dim, c.Row(int(pair.A)), 1, c.Row(int(pair.B)), 1))
}

func (c directions) products(pair interfaces.Pair) []float64 {
	products, other := make([]float64, c.Dim), c.Row(int(pair.B))
	for d, value := range c.Row(int(pair.A)) {
		products[d] = float64(value * other[d])
	}
	return products
}

// weighted gives each column's product the weight, of either sign, that tells the other
// folds' interactions from their controls. The factors of a matrix hide its entries from the cosine.
func (c directions) weighted(cases []contrast) [][]float64 {
	const folds = 5
	// A control may serve several cases, and wide vectors could learn it by heart.
	inFold := map[interfaces.Pair][folds]bool{}
	for i, pairs := range cases {
		for _, pair := range pairs {
			in := inFold[pair.Sorted()]
			in[i%folds] = true
			inFold[pair.Sorted()] = in
		}
	}
	weights, squares := mat.NewDense(folds, c.Dim, nil), slices.Repeat([]float64{math.SmallestNonzeroFloat32}, c.Dim)
	for _, pairs := range cases {
		own := c.products(pairs[0])
		for _, control := range pairs[1:] {
			difference := c.products(control)
			if floats.SubTo(difference, own, difference); floats.HasNaN(difference) {
				continue
			}
			for fold, isTested := range inFold[control.Sorted()] {
				if !isTested {
					floats.Add(weights.RawRowView(fold), difference)
				}
			}
			floats.Add(squares, floats.MulTo(difference, difference, difference))
		}
	}
	for fold := range folds {
		floats.Div(weights.RawRowView(fold), squares)
	}
	scores := make([][]float64, len(cases))
	for i, pairs := range cases {
		for _, pair := range pairs {
			scores[i] = append(scores[i], floats.Dot(weights.RawRowView(i%folds), c.products(pair)))
		}
	}
	return scores
}

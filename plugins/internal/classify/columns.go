package classify

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Moments are the mean and variance of each column over some rows.
type Moments struct {
	Rows           int
	Mean, Variance []float64
}

// ClassMoments returns the moments of each class's rows.
func ClassMoments(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, y, counts []int) ([]Moments, error) {
	// Sums are taken about a row of the class, so that a large mean costs no precision.
	origins, moments := make([][]float32, len(counts)), make([]Moments, len(counts))
	for row, class := range y {
		origins[class] = x.Row(row)
	}
	const mostParts = 16
	size := max((x.Rows+mostParts-1)/mostParts, 2048)
	var parts [mostParts][]float64
	err := env.ParallelRanges(ctx, x.Rows, size, func(_, start, end int) error {
		part := make([]float64, 2*len(counts)*x.Dim)
		for row := start; row < end; row++ {
			values := x.Row(row)
			origin, sums, squares := origins[y[row]][:len(values)], part[2*y[row]*x.Dim:][:len(values)], part[(2*y[row]+1)*x.Dim:][:len(values)]
			for k, value := range values {
				d := float64(value) - float64(origin[k])
				sums[k] += d
				squares[k] += d * d
			}
		}
		parts[start/size] = part
		return nil
	})
	if err != nil {
		return nil, err
	}
	for class, count := range counts {
		m := Moments{count, make([]float64, x.Dim), make([]float64, x.Dim)}
		for k := range x.Dim {
			var mean, square float64
			for _, part := range parts[:(x.Rows+size-1)/size] {
				mean += part[2*class*x.Dim+k] / float64(count)
				square += part[(2*class+1)*x.Dim+k] / float64(count)
			}
			m.Mean[k], m.Variance[k] = float64(origins[class][k])+mean, max(square-mean*mean, 0)
		}
		moments[class] = m
	}
	return moments, nil
}

// Pool returns the moments of the groups' rows together. A column that has one
// value throughout gets a variance of exactly 0.
func Pool(groups []Moments) Moments {
	all := Moments{groups[0].Rows, slices.Clone(groups[0].Mean), slices.Clone(groups[0].Variance)}
	for _, group := range groups[1:] {
		all.Rows += group.Rows
		share := float64(group.Rows) / float64(all.Rows)
		for k, mean := range group.Mean {
			d := mean - all.Mean[k]
			all.Mean[k] += share * d
			all.Variance[k] = (1-share)*(all.Variance[k]+share*d*d) + share*group.Variance[k]
		}
	}
	return all
}

// A Scaling brings values into a range where float32 arithmetic is safe.
type Scaling struct {
	Factor float64
	Limit  float64 // on the magnitude of a value after scaling
}

// Apply writes the scaled values to dst.
func (s Scaling) Apply(dst, values []float32) {
	for i, value := range values {
		dst[i] = simd.Scaled(value, s.Factor, s.Limit)
	}
}

// Strips returns the scaled rows of x in strips, the last padded with zeros.
func (s Scaling) Strips(x *interfaces.Vectors) []simd.Strip {
	strips := NewStrips(x.Rows, x.Dim)
	for i, strip := range strips {
		s.Fill(strip, x, i*simd.StripRows)
	}
	return strips
}

// Fill overwrites the strip with the scaled rows from first on, as far as there are any.
func (s Scaling) Fill(strip simd.Strip, x *interfaces.Vectors, first int) {
	strip.Fill(x.Slice(first, min(first+simd.StripRows, x.Rows)).Data, x.Dim, s.Factor, s.Limit)
}

// NewStrips returns zeroed strips with room for the rows.
func NewStrips(rows, dim int) []simd.Strip {
	strips := make([]simd.Strip, (rows+simd.StripRows-1)/simd.StripRows)
	all := make(simd.Strip, len(strips)*dim)
	for i := range strips {
		strips[i] = all[i*dim : (i+1)*dim]
	}
	return strips
}

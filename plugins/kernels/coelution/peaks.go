package coelution

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A curve is a smoothed profile. A protein of several complexes has several peaks,
// so partners may share just one of them, which a correlation hardly shows.
type curve struct {
	shares []float64 // of the total, by fraction
	// slopes are the steps between fractions, standardized. They show fine structure under broad peaks.
	slopes          []float64
	total, topShare float64
}

func newCurve(roots []float64) curve {
	c := curve{shares: make([]float64, len(roots)), slopes: make([]float64, len(roots))}
	floats.SubTo(c.slopes[1:], roots[1:], roots[:len(roots)-1])
	standardized(c.slopes)
	c.total = floats.Sum(floats.MulTo(c.shares, roots, roots))
	floats.Scale(1/c.total, c.shares)
	c.topShare = floats.Max(c.shares)
	return c
}

// addTo adds the columns that compare two curves to a row. Their shared peak is where their product is greatest.
func (c *curve) addTo(row []float64, other *curve) {
	peak, greatest, area := 0, 0.0, 0.0
	for k, x := range c.shares {
		y := other.shares[k]
		if area += min(x, y); x*y > greatest {
			peak, greatest = k, x*y
		}
	}
	row[sharedArea] += area
	row[slopeCorrelation] += floats.Dot(c.slopes, other.slopes)
	if greatest > 0 {
		x, y := c.shares[peak], other.shares[peak]
		row[sharedPeak] += float64(peak) / float64(len(c.shares))
		row[lowHeight] += min(x/c.topShare, y/other.topShare)
		row[highHeight] += max(x/c.topShare, y/other.topShare)
		row[peakRatio] += math.Abs(math.Log(x * c.total / (y * other.total)))
	}
}

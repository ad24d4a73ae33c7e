package report

import (
	"slices"
	"sort"

	"gonum.org/v1/plot/plotter"
)

func curve[P any](points []P, at func(P) (x, y float64)) plotter.XYs {
	xys := make(plotter.XYs, len(points))
	for i, point := range points {
		xys[i].X, xys[i].Y = at(point)
	}
	return xys
}

// meanCurve averages rising-x curves at the positions of the first one.
func meanCurve(curves []plotter.XYs) plotter.XYs {
	curves = slices.DeleteFunc(curves, func(c plotter.XYs) bool { return len(c) == 0 })
	if len(curves) == 0 {
		return nil
	}
	mean := slices.Clone(curves[0])
	for i, point := range mean {
		for _, other := range curves[1:] {
			mean[i].Y += interpolate(other, point.X)
		}
		mean[i].Y /= float64(len(curves))
	}
	return mean
}

func interpolate(c plotter.XYs, x float64) float64 {
	after := sort.Search(len(c), func(i int) bool { return c[i].X > x })
	if after == 0 || after == len(c) {
		return c[max(after-1, 0)].Y
	}
	a, b := c[after-1], c[after]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

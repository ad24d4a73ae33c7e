package report

import (
	"bytes"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Figure is curves, or points, one series for each method.
type Figure struct {
	Title, Caption string
	X, Y           string
	LogX, LogY     bool
	// XNames and YNames, if set, name the positions 0, 1, 2... of their axis.
	XNames, YNames []string
	// Diagonal gives both axes the same range, and draws where they agree.
	Diagonal bool
	// NoLegend is for a figure whose axis names the methods.
	NoLegend bool
	Series   []Series
}

// A Series is drawn as a line, as marks, or as both.
type Series struct {
	// Name is the method's. A figure's only series may have none.
	Name          string
	Points        plotter.XYs
	Marks, Joined bool
}

// The size in points, without the legend, suits one column of a paper.
const plotWidth, plotHeight, plotMargin = 270, 200, 8

// mostSteps is how many labelled steps an axis has room for.
const mostSteps = 6

// tickWidth is where a name on an axis wraps.
const tickWidth = 130

// textSlack is for the letters that reach beyond what the plotting library measures.
const textSlack = 3

var (
	sans             = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}
	faint, axisShade = color.Gray{Y: 234}, color.Gray{Y: 130}
)

func (f Figure) svg(looks looks) ([]byte, error) {
	p, grid := plot.New(), plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = faint, faint
	p.Add(grid)
	var key legend
	for _, series := range f.Series {
		drawn := f.plotters(series, looks)
		p.Add(drawn...)
		if series.Name != "" && !f.NoLegend {
			key.add(series.Name, drawn)
		}
	}
	f.setAxes(p)
	if f.Diagonal {
		p.Add(&plotter.Line{
			XYs:       plotter.XYs{{X: p.X.Min, Y: p.X.Min}, {X: p.X.Max, Y: p.X.Max}},
			LineStyle: draw.LineStyle{Color: axisShade, Width: 0.7, Dashes: []vg.Length{2, 2}},
		})
	}

	canvas := vgsvg.New(plotWidth, f.height()+key.height())
	whole := draw.Crop(draw.New(canvas), textSlack, -plotMargin, textSlack, -plotMargin)
	p.Draw(draw.Crop(whole, 0, 0, key.height(), 0))
	key.draw(whole)
	var svg bytes.Buffer
	_, err := canvas.WriteTo(&svg)
	// Arial and Helvetica have the same measures, and without them most readers would get a serif.
	return bytes.ReplaceAll(svg.Bytes(), []byte(`style="font-family:Liberation Sans;`), []byte(`style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)), err
}

// height gives each name on the vertical axis the lines of the longest.
func (f Figure) height() vg.Length {
	const axisHeight = 40
	lines := 0
	for _, name := range f.YNames {
		lines = max(lines, 1+strings.Count(wrap(name, tickWidth), "\n"))
	}
	return max(plotHeight, axisHeight+legendLine*vg.Length(lines*len(f.YNames)))
}

func (f Figure) plotters(series Series, looks looks) (drawn []plot.Plotter) {
	var points plotter.XYs
	for _, at := range series.Points {
		if at.X, at.Y = placed(at.X, f.LogX), placed(at.Y, f.LogY); plotter.CheckFloats(at.X, at.Y) == nil {
			points = append(points, at)
		}
	}
	if !series.Marks || series.Joined {
		drawn = append(drawn, &plotter.Line{XYs: points, LineStyle: looks.line(series.Name)})
	}
	if series.Marks {
		drawn = append(drawn, &plotter.Scatter{XYs: points, GlyphStyle: looks.mark(series.Name)})
	}
	return drawn
}

func (f Figure) setAxes(p *plot.Plot) {
	if f.Diagonal {
		p.X.Min, p.X.Max = min(p.X.Min, p.Y.Min), max(p.X.Max, p.Y.Max)
		p.Y.Min, p.Y.Max = p.X.Min, p.X.Max
	}
	setAxis(&p.X, f.X, f.LogX, f.XNames)
	setAxis(&p.Y, f.Y, f.LogY, f.YNames)
}

func setAxis(axis *plot.Axis, label string, logarithmic bool, names []string) {
	const headroom = 1.04
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Tick.Label.Font = label, sans, font.From(sans, 8)
	axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding, axis.Label.Padding = axisShade, axisShade, 4, 0, 3
	switch {
	case names != nil:
		var ticks plot.ConstantTicks
		for i, name := range names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: wrap(name, tickWidth)})
		}
		axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
	case axis.Min > axis.Max: // nothing is drawn
		axis.Min, axis.Max = 0, 1
	case logarithmic:
		axis.Min = math.Floor(axis.Min)
		axis.Max, axis.Tick.Marker = max(math.Ceil(axis.Max), axis.Min+1), plot.TickerFunc(decades)
	default:
		axis.Min, axis.Max = min(axis.Min, 0), max(axis.Max, headroom*axis.Max)
		axis.Tick.Marker = plot.TickerFunc(roundSteps)
	}
}

// placed returns a value's position on its axis. The library's own logarithmic scale misplaces the axis's label.
func placed(value float64, logarithmic bool) float64 {
	if logarithmic {
		return math.Log10(value)
	}
	return value
}

// decades labels every other one where the labels would touch.
func decades(low, high float64) (ticks []plot.Tick) {
	for power := high; power >= low; power-- {
		tick := plot.Tick{Value: power}
		if high-low < mostSteps || len(ticks)%2 == 0 {
			tick.Label = tickLabel(math.Pow(10, power))
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// roundSteps gives ticks at multiples of 1, 2 or 5 times a power of ten.
func roundSteps(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > mostSteps {
			step *= factor
		}
	}
	for i := int(math.Ceil(low / step)); float64(i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: tickLabel(float64(i) * step)})
	}
	return ticks
}

func tickLabel(value float64) string { return strconv.FormatFloat(value, 'g', 7, 64) }

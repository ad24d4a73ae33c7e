package report

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/ppilab/ppilab/framework/output"
)

// A Figure is curves, or points, one series for each method.
type Figure struct {
	Title, Caption string
	X, Y           string
	LogX           bool
	// Categories, if set, name the positions 0, 1, 2... of the vertical axis.
	Categories []string
	Series     []Series
}

// A Series is drawn as a line, or as marks.
type Series struct {
	Name   string
	Style  int // a method has the same one in every figure
	Points plotter.XYs
	Marks  bool
}

const (
	plotWidth, plotHeight = 290, 220
	longestLabel          = 36
	// widerFont leaves room for the font that stands in where a reader lacks this one.
	widerFont = 1.2
)

var (
	// The colours of Okabe and Ito, which colour-blind readers can tell apart.
	palette = []color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {60, 60, 60, 255}}
	shapes  = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	dashes  = [][]vg.Length{nil, {5, 3}, {1.5, 2}}
	sans    = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
)

func (f Figure) svg() ([]byte, error) {
	p, legend := plot.New(), plot.NewLegend()
	p.X.Label.Text, p.Y.Label.Text = f.X, f.Y
	legend.Top, legend.Left, legend.TextStyle.Font, legend.Padding = true, true, sans, 2
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 232}, color.Gray{Y: 232}
	p.Add(grid)
	var legendWidth vg.Length
	for _, series := range f.Series {
		drawn, err := f.plotter(series)
		if err != nil {
			return nil, err
		}
		p.Add(drawn)
		legend.Add(label(series.Name), drawn.(plot.Thumbnailer))
		legendWidth = max(legendWidth, widerFont*legend.TextStyle.Width(label(series.Name))+legend.ThumbnailWidth+20)
	}
	f.setAxes(p)

	const margin = 6
	canvas := vgsvg.New(plotWidth+legendWidth, plotHeight)
	whole := draw.Crop(draw.New(canvas), 0, 0, 0, -margin)
	p.Draw(draw.Crop(whole, 0, -legendWidth-margin, 0, 0))
	legend.Draw(draw.Crop(whole, plotWidth+margin, 0, 0, 0))
	var svg bytes.Buffer
	_, err := canvas.WriteTo(&svg)
	return svg.Bytes(), err
}

func (f Figure) plotter(series Series) (plot.Plotter, error) {
	points := slices.DeleteFunc(slices.Clone(series.Points), func(at plotter.XY) bool {
		return math.IsNaN(at.X) || math.IsNaN(at.Y) || f.LogX && at.X <= 0
	})
	colour, variant := palette[series.Style%len(palette)], series.Style/len(palette)%len(shapes)
	if series.Marks {
		marks, err := plotter.NewScatter(points)
		if err == nil {
			marks.GlyphStyle = draw.GlyphStyle{Color: colour, Radius: 3.5, Shape: shapes[variant]}
		}
		return marks, err
	}
	line, err := plotter.NewLine(points)
	if err == nil {
		line.LineStyle = draw.LineStyle{Color: colour, Width: 1.5, Dashes: dashes[variant]}
	}
	return line, err
}

func (f Figure) setAxes(p *plot.Plot) {
	const headroom = 1.05
	p.Y.Min, p.Y.Max = min(p.Y.Min, 0), max(p.Y.Max, headroom*p.Y.Max)
	if !f.LogX {
		p.X.Min = min(p.X.Min, 0)
	}
	// A logarithmic axis cannot be empty, which it is when nothing was timed.
	if f.LogX && p.X.Min <= p.X.Max {
		p.X.Min, p.X.Max = math.Pow(10, math.Floor(math.Log10(p.X.Min))), math.Pow(10, math.Ceil(math.Log10(p.X.Max)))
		p.X.Max = max(p.X.Max, 10*p.X.Min)
		p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(decades)
	}
	if f.Categories != nil {
		var ticks plot.ConstantTicks
		for i, category := range f.Categories {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: label(category)})
		}
		p.Y.Min, p.Y.Max, p.Y.Tick.Marker = -0.5, float64(len(ticks))-0.5, ticks
	}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans, font.From(sans, 9)
	}
}

func decades(low, high float64) (ticks []plot.Tick) {
	for power := int(math.Round(math.Log10(low))); power <= int(math.Round(math.Log10(high))); power++ {
		value := math.Pow10(power)
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 5, 64)})
	}
	return ticks
}

func label(name string) string {
	letters := []rune(output.Printable(name))
	if len(letters) > longestLabel {
		return string(letters[:longestLabel/2]) + "…" + string(letters[len(letters)-longestLabel/2:])
	}
	return string(letters)
}

package report

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ppilab/ppilab/framework/output"
)

// The measures of a legend, in points.
const (
	legendLine, legendIndent, legendGap = 12, 6, 6
	sampleWidth, sampleGap              = 16, 4
	// widerFont leaves room for the font that stands in where a reader lacks this one.
	widerFont = 1.12
)

// A legend stands below its plot, in as many columns as fit. It wraps long names
// and never shortens them, since they may differ only in one setting.
type legend []legendEntry

type legendEntry struct {
	name  string
	drawn []plot.Plotter
}

func legendText() text.Style {
	return text.Style{Color: color.Black, Font: sans, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
}

func (l *legend) add(name string, drawn []plot.Plotter) {
	*l = append(*l, legendEntry{wrap(name, plotWidth-legendIndent-sampleWidth-sampleGap-plotMargin), drawn})
}

// places returns where each entry starts, measured from the legend's top left, and the height of all.
func (l legend) places() (places []vg.Point, height vg.Length) {
	var column vg.Length
	for _, entry := range l {
		column = max(column, sampleWidth+sampleGap+widerFont*legendText().Width(entry.name)+legendGap)
	}
	at := vg.Point{X: legendIndent, Y: legendGap}
	for _, entry := range l {
		if at.X > legendIndent && at.X+column > plotWidth {
			at = vg.Point{X: legendIndent, Y: height}
		}
		places = append(places, at)
		height = max(height, at.Y+legendLine*vg.Length(1+strings.Count(entry.name, "\n")))
		at.X += column
	}
	return places, height
}

func (l legend) height() vg.Length {
	_, height := l.places()
	return height
}

// draw puts the legend at the bottom of the canvas.
func (l legend) draw(canvas draw.Canvas) {
	places, height := l.places()
	for i, entry := range l {
		left, top := canvas.Min.X+places[i].X, canvas.Min.Y+height-places[i].Y
		sample := draw.Canvas{Canvas: canvas.Canvas, Rectangle: vg.Rectangle{Min: vg.Point{X: left, Y: top - legendLine}, Max: vg.Point{X: left + sampleWidth, Y: top}}}
		for _, drawn := range entry.drawn {
			drawn.(plot.Thumbnailer).Thumbnail(&sample)
		}
		for n, line := range strings.Split(entry.name, "\n") {
			canvas.FillText(legendText(), vg.Point{X: left + sampleWidth + sampleGap, Y: top - legendLine*(vg.Length(n)+0.5)}, line)
		}
	}
}

// wrap breaks a name into lines of at most the width, after a separator where there is one.
func wrap(name string, width vg.Length) string {
	var lines []string
	line := ""
	for _, letter := range output.Printable(name) {
		if widerFont*legendText().Width(line+string(letter)) > width {
			end := strings.LastIndexAny(line, " ,_-") + 1
			if end == 0 {
				end = len(line)
			}
			lines, line = append(lines, line[:end]), line[end:]
		}
		line += string(letter)
	}
	return strings.Join(append(lines, line), "\n")
}

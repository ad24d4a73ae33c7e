package report

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	// The colours of Okabe and Ito, which colour-blind readers can tell apart.
	palette = []color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {60, 60, 60, 255}}
	// Once the colours are used up, they come again with another shape and dash.
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}}
	dashes = [][]vg.Length{nil, {5, 3}, {1.5, 2}, {7, 2, 1.5, 2}, {10, 4}}
)

// looks numbers a page's methods, so that each looks the same in every table and figure.
type looks map[string]int

func (p Page) looks() looks {
	numbers := looks{}
	for _, section := range p.Sections {
		for _, figure := range section.Figures {
			for _, series := range figure.Series {
				if _, seen := numbers[series.Name]; !seen && series.Name != "" {
					numbers[series.Name] = len(numbers)
				}
			}
		}
	}
	return numbers
}

func (l looks) line(method string) draw.LineStyle {
	return draw.LineStyle{Color: palette[l[method]%len(palette)], Width: 1.5, Dashes: dashes[l[method]/len(palette)%len(dashes)]}
}

func (l looks) mark(method string) draw.GlyphStyle {
	return draw.GlyphStyle{Color: palette[l[method]%len(palette)], Radius: 3, Shape: shapes[l[method]/len(palette)%len(shapes)]}
}

// colour returns the method's colour for CSS, or "" if no figure shows it.
func (l looks) colour(method string) string {
	number, drawn := l[method]
	if !drawn {
		return ""
	}
	c := palette[number%len(palette)]
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// The measures, in points, of a table in 9-point type on a page of LaTeX's article class.
const (
	lineWidth = 345
	columnGap = 8
	// A column that would be wider than this wraps.
	wrappedWidth = 125
	// The columns that name a row are repeated in each block, as far as they fit in this.
	namesWidth = lineWidth - wrappedWidth - columnGap
	pageLines  = 44
	// Small print has 7 points, and bold type is wider.
	smallScale, boldScale = 0.86, 1.16
)

// writeLaTeX writes tabulars that need no package. Columns that do not fit the
// line, and rows that do not fit the page, go on in another.
func (t Table) writeLaTeX(w io.Writer) error {
	var text strings.Builder
	text.WriteString(`\begingroup\fontsize{9}{11}\selectfont\setlength{\tabcolsep}{4pt}` + "\n")
	widths := t.columnWidths()
	for _, columns := range t.columnBlocks(widths) {
		for _, rows := range t.rowBlocks(columns) {
			text.WriteString(t.tabular(columns, rows, widths))
		}
	}
	_, err := io.WriteString(w, text.String()+`\endgroup`+"\n")
	return err
}

func (c Cell) width() float64 {
	width := textWidth(c.Text)
	if c.Best {
		width *= boldScale
	}
	return max(width, smallScale*textWidth(c.Detail))
}

func (t Table) columnWidths() []float64 {
	widths := make([]float64, len(t.Header))
	for column, heading := range t.Header {
		widths[column] = textWidth(heading.Name)
		for _, row := range t.Rows {
			widths[column] = max(widths[column], row.Cells[column].width())
		}
		widths[column] = min(widths[column], wrappedWidth)
	}
	return widths
}

func (t Table) columnBlocks(widths []float64) (blocks [][]int) {
	var names []int
	var namesTake float64
	for column, heading := range t.Header {
		if column > 0 && (heading.Numeric || namesTake+widths[column]+columnGap > namesWidth) {
			break
		}
		names, namesTake = append(names, column), namesTake+widths[column]+columnGap
	}
	block, taken := slices.Clone(names), namesTake
	for column := len(names); column < len(widths); column++ {
		if taken+widths[column]+columnGap > lineWidth {
			blocks, block, taken = append(blocks, block), slices.Clone(names), namesTake
		}
		block, taken = append(block, column), taken+widths[column]+columnGap
	}
	return append(blocks, block)
}

func (t Table) rowBlocks(columns []int) (blocks [][]Row) {
	start, taken := 0, 0.0
	for i, row := range t.Rows {
		lines := 1.0
		for _, column := range columns {
			lines = max(lines, math.Ceil(row.Cells[column].width()/wrappedWidth))
		}
		if row.hasDetail(columns) {
			lines++
		}
		if taken += lines; taken > pageLines && i > start {
			blocks, start, taken = append(blocks, t.Rows[start:i]), i, lines
		}
	}
	return append(blocks, t.Rows[start:])
}

func (r Row) hasDetail(columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool { return r.Cells[column].Detail != "" })
}

func (t Table) tabular(columns []int, rows []Row, widths []float64) string {
	var text strings.Builder
	line := func(style func(column int) (content, format string)) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			content, format := style(column)
			if widths[column] == wrappedWidth {
				cells[i] = `\raggedright ` + fmt.Sprintf(format, latexText(content, true))
			} else {
				cells[i] = fmt.Sprintf(format, latexText(content, false))
			}
		}
		// After \raggedright, \\ would end a line of the cell and not the row.
		text.WriteString(strings.Join(cells, " & ") + ` \tabularnewline` + "\n")
	}
	text.WriteString(`\noindent\begin{tabular}{`)
	for _, column := range columns {
		text.WriteString(alignment(t.Header[column], widths[column]))
	}
	text.WriteString("}\n\\hline\n")
	line(func(column int) (string, string) { return t.Header[column].Name, "%s" })
	text.WriteString("\\hline\n")
	for _, row := range rows {
		line(func(column int) (string, string) {
			if row.Cells[column].Best {
				return row.Cells[column].Text, `\textbf{%s}`
			}
			return row.Cells[column].Text, "%s"
		})
		if row.hasDetail(columns) {
			line(func(column int) (string, string) { return row.Cells[column].Detail, `{\fontsize{7}{8}\selectfont %s}` })
		}
	}
	return text.String() + "\\hline\n\\end{tabular}\\par\\medskip\n"
}

func alignment(heading Heading, width float64) string {
	switch {
	case width == wrappedWidth:
		return fmt.Sprintf("p{%dpt}", wrappedWidth)
	case heading.Numeric:
		return "r"
	}
	return "l"
}

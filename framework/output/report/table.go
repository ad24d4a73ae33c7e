package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// shownRows keeps a page quick to open. The result file has every row.
	shownRows = 5000
	// searchedFrom is the length from which a table gets a search box.
	searchedFrom = 20
)

// A Table is data, and the cells in which people read it.
type Table struct {
	Title, Caption string
	Data           interfaces.Table
	Header         []Cell
	Rows           [][]Cell
	Key            []Definition
}

// A Definition says what a column means.
type Definition struct{ Column, Meaning string }

// A Cell holds text, or a drawing.
type Cell struct {
	Text    string
	Detail  string // such as an interval, in smaller type
	Numeric bool
	Best    bool
	Wide    bool
	Lines   []string
	Drawing *Drawing
}

// NewTable shows data as it is, with rounded numbers.
func NewTable(title, caption string, data interfaces.Table) Table {
	table := Table{Title: title, Caption: caption, Data: data, Rows: make([][]Cell, min(data.Len(), shownRows))}
	if data.Len() > shownRows {
		table.Caption += fmt.Sprintf(" These are the first %d of %d rows.", shownRows, data.Len())
	}
	for _, column := range output.Rounded(data) {
		table.Header = append(table.Header, Cell{Text: column.Name, Numeric: column.Numeric})
		lists, _ := data.Values(column.Name).([][]string)
		for row := range table.Rows {
			cell := Cell{Text: column.Cell(row), Numeric: column.Numeric}
			if lists != nil {
				cell.Text, cell.Wide = strings.Join(lists[row], ", "), true
			}
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return table
}

// foldAfter moves the cells right of a column into its small print, so that they need no scrolling.
func (t *Table) foldAfter(column int) {
	for i, row := range t.Rows {
		var facts []string
		for at := column + 1; at < len(row); at++ {
			if row[at].Text != "" {
				facts = append(facts, t.Header[at].Text+": "+row[at].Text)
			}
		}
		row[column].Detail, t.Rows[i] = strings.Join(facts, "; "), row[:column+1]
	}
	t.Header = t.Header[:column+1]
}

// Searchable reports whether the table is long enough to want a search box.
func (t Table) Searchable() bool {
	return len(t.Rows) >= searchedFrom || len(t.Rows) > 0 && t.Rows[0][0].Drawing != nil
}

var latexText = strings.NewReplacer(
	`\`, `\textbackslash{}`, `&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`, `_`, `\_`, `{`, `\{`, `}`, `\}`,
	`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	// After the \\ that ends a row, these two would be read as its arguments.
	`[`, `{[}`, `*`, `{*}`,
)

// writeLaTeX writes a tabular that needs no package.
func (t Table) writeLaTeX(w io.Writer) error {
	var text strings.Builder
	text.WriteString(`\begin{tabular}{`)
	for _, cell := range t.Header {
		text.WriteString(map[bool]string{false: "l", true: "r"}[cell.Numeric])
	}
	text.WriteString("}\n\\hline\n" + latexRow(t.Header) + "\\hline\n")
	for _, row := range t.Rows {
		text.WriteString(latexRow(row))
	}
	_, err := io.WriteString(w, text.String()+"\\hline\n\\end{tabular}\n")
	return err
}

func latexRow(row []Cell) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		if cells[i] = latexText.Replace(output.Printable(cell.Text)); cell.Best {
			cells[i] = `\textbf{` + cells[i] + `}`
		}
		if cell.Detail != "" {
			cells[i] += ` {\scriptsize ` + latexText.Replace(cell.Detail) + `}`
		}
	}
	return strings.Join(cells, " & ") + " \\\\\n"
}

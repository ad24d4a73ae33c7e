package report

import (
	"strings"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// shownRows keeps a page quick to open. The result file has every row.
const shownRows = 10_000

// A Table is data, and the cells in which people read it.
type Table struct {
	Title, Caption string
	Data           interfaces.Table
	Header         []Heading
	Rows           []Row
	// Folded keeps it closed, after the section's figures, until it is asked for.
	Folded bool
}

// A Heading names a column, and says what it means.
type Heading struct {
	Name, Meaning string
	Numeric       bool
}

// A Row shows some rows of a table's data.
type Row struct {
	Cells []Cell
	// Method is the one whose colour marks the row, if any.
	Method string
	data   []int
}

// A Cell is one value.
type Cell struct {
	Text   string
	Detail string // such as an interval, in smaller type
	Best   bool
}

// NewTable shows data as it is, with rounded numbers.
func NewTable(title, caption string, data interfaces.Table) Table {
	return newTable(title, caption, data, tableMeanings)
}

func newTable(title, caption string, data interfaces.Table, meanings glossary) Table {
	table := Table{Title: title, Caption: caption + cutNote(shownRows, data.Len()), Data: data, Rows: make([]Row, min(data.Len(), shownRows))}
	methods, _ := data[:min(len(data), 1)].Values("predictor").([]string)
	for row := range table.Rows {
		if table.Rows[row].data = []int{row}; methods != nil {
			table.Rows[row].Method = methods[row]
		}
	}
	for _, column := range output.Rounded(data) {
		table.Header = append(table.Header, Heading{column.Name, meanings.of(column.Name), column.Numeric})
		lists, _ := data.Values(column.Name).([][]string)
		for row := range table.Rows {
			cell := Cell{Text: column.Cell(row)}
			if lists != nil {
				cell.Text = strings.Join(lists[row], ", ")
			}
			table.Rows[row].Cells = append(table.Rows[row].Cells, cell)
		}
	}
	return table
}

// Saved returns the text that the page saves: the header, and then the lines behind each row.
func (t Table) Saved() ([]string, error) {
	saved := make([]string, 1+len(t.Rows))
	for i, row := range append([]Row{{}}, t.Rows...) {
		var text strings.Builder
		if err := output.WriteTSV(&text, t.Data.Take(row.data)); err != nil {
			return nil, err
		}
		saved[i] = strings.TrimPrefix(text.String(), saved[0])
	}
	return saved, nil
}

package report

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// viewedRows holds ten partners for each of 10,000 proteins, in a page that can be mailed.
	viewedRows = 100_000
	// packedFrom is the size in bytes from which a view's data is compressed.
	packedFrom = 1 << 20
)

// A View is a result that the page's scripts show.
type View struct {
	// Kind picks the script: links or complexes.
	Kind    string
	content any
}

// Data returns the element that carries the view's content. Its JSON has < escaped, so no name can end it.
func (v *View) Data() (template.HTML, error) {
	text, err := json.Marshal(v.content)
	if len(text) < packedFrom {
		return template.HTML(`<script type="application/json">` + string(text) + `</script>`), err
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err = zipper.Write(text)
	err = errors.Join(err, zipper.Close())
	return template.HTML(`<script type="application/gzip">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `</script>`), err
}

// A viewedTable is the first rows of a result, column by column.
type viewedTable struct {
	Columns []viewedColumn `json:"columns"`
	// Total is the number of rows in the result.
	Total int `json:"total"`
}

type viewedColumn struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	Values  []any  `json:"values"`
	// Joined has, by row, the text of each list that a file does not simply join with bars.
	Joined map[int]string `json:"joined"`
}

func viewTable(table interfaces.Table, rows int, meanings glossary) viewedTable {
	viewed := viewedTable{Columns: []viewedColumn{}, Total: table.Len()}
	for _, column := range table {
		values, joined := make([]any, min(rows, table.Len())), map[int]string{}
		for row := range values {
			values[row] = output.JSONValue(column.Values, row)
			if list, isList := values[row].([]string); isList {
				if text := cell.Join(list); text != strings.Join(list, cell.Bar) {
					joined[row] = text
				}
			}
		}
		viewed.Columns = append(viewed.Columns, viewedColumn{column.Name, meanings.of(column.Name), values, joined})
	}
	return viewed
}

// cutNote says so if a page shows only the first rows of a table.
func cutNote(shown, total int) string {
	if total <= shown {
		return ""
	}
	return fmt.Sprintf(" This page holds the first %s of %s rows; the result file has all.", tally.Number(shown), tally.Number(total))
}

func recordTables(records []predict.Record) (tables []Table) {
	for _, record := range records {
		table := NewTable(record.Plugin+": "+record.Name, recordCaptions[record.Name], record.Table)
		table.Folded = true
		tables = append(tables, table)
	}
	return tables
}

// counted writes a number with its noun.
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return tally.Number(n) + " " + many
}

package output

import (
	"io"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// textFormat is Excel's number format "@". A name such as SEPT7 stays text in it even when it is edited.
	textFormat = 49
	// excelDigits is all that Excel keeps of a number.
	excelDigits = 15
	// Widths are in characters, and are those of the first rows.
	narrowestColumn, widestColumn, measuredRows = 9, 50, 200
)

// writeWorkbook puts the table on the first sheet. Complexes get a second one with a member a row.
func writeWorkbook(w io.Writer, r Result) error {
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), "result"); err != nil {
		return err
	}
	if err := writeSheet(book, "result", r.Table); err != nil {
		return err
	}
	if _, isComplexes := r.Table.Values("members").([][]string); isComplexes {
		if err := writeSheet(book, "members", ByMember(r.Table)); err != nil {
			return err
		}
	}
	return book.Write(w)
}

func writeSheet(book *excelize.File, name string, table interfaces.Table) error {
	columns := textColumns(table, excelDigits)
	if table.Len() >= excelize.TotalRows || len(columns) > excelize.MaxColumns {
		return interfaces.Invalidf("a sheet holds %d rows of %d columns, and this table has %d of %d; write .tsv or .parquet",
			excelize.TotalRows-1, excelize.MaxColumns, table.Len(), len(columns))
	}
	sheet, err := beginSheet(book, name, columns, table.Len())
	if err != nil {
		return err
	}
	style, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	cells, truths := make([]any, len(columns)), make([][]bool, len(columns))
	for i, column := range columns {
		truths[i], _ = table.Values(column.Name).([]bool)
	}
	for row := range table.Len() {
		for i, column := range columns {
			switch text := column.Cell(row); {
			case text == "":
				cells[i] = nil
			case truths[i] != nil:
				cells[i] = truths[i][row]
			case column.Numeric:
				cells[i] = number(text)
			case utf8.RuneCountInString(text) > excelize.TotalCellChars:
				return interfaces.Invalidf("row %d of %s is longer than the %d characters of a workbook's cell; write .tsv or .parquet", row+1, column.Name, excelize.TotalCellChars)
			default:
				cells[i] = excelize.Cell{StyleID: style, Value: text}
			}
		}
		start, _ := excelize.CoordinatesToCellName(1, row+2)
		if err := sheet.SetRow(start, cells); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

// beginSheet sets the columns' widths, and writes a bold header that stays in view.
func beginSheet(book *excelize.File, name string, columns []TextColumn, rows int) (*excelize.StreamWriter, error) {
	if _, err := book.NewSheet(name); err != nil {
		return nil, err
	}
	bold, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	header := make([]any, len(columns))
	for i, column := range columns {
		header[i] = excelize.Cell{StyleID: bold, Value: column.Name}
		width := max(narrowestColumn, len(column.Name))
		for row := 0; !column.Numeric && row < min(rows, measuredRows); row++ {
			width = max(width, len(column.Cell(row)))
		}
		if err := sheet.SetColWidth(i+1, i+1, float64(min(width, widestColumn)+2)); err != nil {
			return nil, err
		}
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return nil, err
	}
	return sheet, sheet.SetRow("A1", header)
}

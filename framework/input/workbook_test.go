package input_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// workbookOf makes a sheet of each name and tab-separated text, with numbers typed as such, and then calls finish.
func workbookOf(t testing.TB, finish func(*excelize.File) error, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	var err error
	for sheet := range slices.Chunk(sheets, 2) {
		_, _ = book.NewSheet(sheet[0])
		for row, line := range strings.Split(sheet[1], "\n") {
			var cells []any
			for text := range strings.SplitSeq(line, "\t") {
				if number, err := strconv.ParseFloat(text, 64); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == text {
					cells = append(cells, number)
				} else {
					cells = append(cells, strings.Trim(text, `"`))
				}
			}
			err = errors.Join(err, book.SetSheetRow(sheet[0], "A"+strconv.Itoa(row+1), &cells))
		}
	}
	if finish != nil {
		err = errors.Join(err, finish(book))
	}
	packed, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestAWorkbookReadsLikeItsText(t *testing.T) {
	for _, c := range samples {
		if !strings.HasSuffix(c.file, ".tsv") || c.file == "corum5.tsv" { // whose rows span lines
			continue
		}
		for _, title := range []string{"", "Table S1: protein interactions\n\n"} {
			content, err := inspectText(t, "book.xlsx", workbookOf(t, nil, "Read me", "What the columns mean", "Data", title+sampleText(t, c.file)), c.request)
			if err != nil {
				t.Errorf("%s: %v", c.file, err)
			} else if got := brief(t, content.Table()); got != c.want {
				t.Errorf("%s:\ngot  %s\nwant %s", c.file, got, c.want)
			}
		}
	}
}

func TestEachFileHasItsSheet(t *testing.T) {
	path := file(t, workbookOf(t, nil, "Edges", "bait\tprey\nA1\tB1\nB1\tC1", "Table S3", "Complex\tSubunits\nfirst\tA1, B1, C1"))
	r := input.Request{Networks: []string{path}, Inputs: input.Paths{interfaces.Known: {path}}}
	_, err := input.Load(t.Context(), r)
	refused(t, err, `choose from "Edges", "Table S3" with --sheet NAME`)
	r.Sheet = []string{"network=edges"}
	_, err = input.Load(t.Context(), r)
	refused(t, err, "--sheet known=NAME")
	r.Sheet = []string{"2", "known=Table S3"} // the first sheet is the library's empty one
	data := load(t, r).Dataset
	equal(t, members(data, data.Complexes), "A1 B1 C1")
}

func TestCellsKeepTheirTypes(t *testing.T) {
	text := workbookOf(t, func(book *excelize.File) error {
		percent, _ := book.NewStyle(&excelize.Style{NumFmt: 9})
		dayAndMonth, _ := book.NewStyle(&excelize.Style{NumFmt: 16})
		return errors.Join(book.SetCellStyle("S", "D3", "D4", percent), book.MergeCell("S", "B3", "B4"),
			book.SetCellValue("S", "C4", time.Date(2023, 9, 2, 0, 0, 0, 0, time.UTC)), book.SetCellStyle("S", "C4", "C4", dayAndMonth))
	}, "S", "\n\tBait\tPrey\tScore\n\tA1\t7157\t0.123456789\n\t\tx\t0.5")
	content, err := inspectText(t, "book.xlsx", text, input.Request{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, brief(t, content.Table()), "2023-09-02 A1 0.5; 7157 A1 0.123456789")
	mentions(t, content.Remarks(), "turned into dates")
}

// FuzzSheet changes a sheet inside the archive, where a checksum would otherwise catch every change first.
func FuzzSheet(f *testing.F) {
	const book = `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="S" sheetId="1" r:id="a"/></sheets></workbook>`
	f.Add(`<worksheet><sheetData><row r="1"><c r="A1"><v>1</v></c><c t="inlineStr"><is><t>B</t></is></c></row><row><c r="B2"><v>3</v></c></row>` +
		`</sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		_, err := inspectText(t, "fuzzed", zipped("xl/workbook.xml", book, "xl/worksheets/sheet1.xml", sheet,
			"_rels/.rels", `<Relationships><Relationship Type="`+excelize.SourceRelationshipOfficeDocument+`" Target="xl/workbook.xml"/></Relationships>`,
			"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>`), input.Request{})
		if err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Fatal(err)
		}
	})
}

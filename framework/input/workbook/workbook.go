// Package workbook writes one sheet of an Excel workbook as tab-separated text,
// a line for each row, so that it reads like the same table saved as text.
package workbook

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// The sheets of ppilab's own results: the table, and its complexes a member a row.
var ownSheets = []string{"result", "members"}

// legend matches the name of a sheet that only explains the others.
var legend = regexp.MustCompile(`(?i)^\s*(read[ _-]?me|legends?|notes?|info(rmation)?|descriptions?|(table of )?contents|about|key|metadata)\s*$`)

// Open turns a [source.Workbook] into the text of its chosen or only sheet, which it names.
func Open(src *source.Source) (sheet string, err error) {
	whole, err := src.Whole()
	if err != nil {
		return "", err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return "", src.Explain(err)
	}
	if err := checkSize(archive); err != nil {
		return "", interfaces.Invalidf("%s: %w; save the sheet as CSV, which has no such limit", src.Name, err)
	}
	file, err := excelize.OpenReader(whole, excelize.Options{UnzipSizeLimit: MaxUnpacked, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return "", src.Explain(err)
	}
	b := &book{File: file, src: src, archive: archive}
	if err := b.chooseSheet(); err != nil {
		_ = file.Close()
		return "", src.Explain(err)
	}
	return b.sheet, src.Become(func(w io.Writer) error {
		defer file.Close()
		return b.write(w)
	})
}

type book struct {
	*excelize.File
	src     *source.Source
	archive *zip.Reader
	sheet   string
}

func (b *book) chooseSheet() error {
	all, choice := b.GetSheetList(), b.src.Choices.Sheet
	at := slices.IndexFunc(all, func(sheet string) bool { return strings.EqualFold(strings.TrimSpace(sheet), strings.TrimSpace(choice)) })
	if number, err := strconv.Atoi(choice); at < 0 && err == nil && number <= len(all) {
		at = number - 1
	}
	if at >= 0 {
		b.sheet = all[at]
		return nil
	}
	filled, err := b.filledSheets()
	tables := slices.DeleteFunc(slices.Clone(filled), legend.MatchString)
	problem := "has several sheets"
	switch {
	case err != nil:
		return err
	case len(filled) == 0:
		return interfaces.Invalidf("%s is empty", b.src.Name)
	case choice != "" && (len(tables) > 1 || !b.src.Choices.SheetIsShared):
		problem = "has no sheet " + tally.Quote(choice)
	case len(filled) == 1 || slices.Equal(filled, ownSheets):
		b.sheet = filled[0]
		return nil
	case len(tables) == 1:
		b.sheet = tables[0]
		return nil
	}
	return interfaces.Invalidf("%s %s; choose from %s with %s", b.src.Name, problem, tally.List(filled, 40), b.src.Choices.Flag("sheet", "NAME"))
}

// filledSheets returns the visible sheets that hold a value.
func (b *book) filledSheets() (filled []string, err error) {
	for _, sheet := range b.GetSheetList() {
		if visible, _ := b.GetSheetVisible(sheet); !visible {
			continue
		}
		found, err := b.survey(sheet, true)
		if err != nil {
			return nil, err
		}
		if found.hasValues {
			filled = append(filled, sheet)
		}
	}
	return filled, nil
}

var (
	// literal is the part of a number format that is quoted, escaped or a colour.
	literal  = regexp.MustCompile(`"[^"]*"|\\.|\[[^\]]*\]`)
	datePart = regexp.MustCompile(`(?i)d|y|mmm`)
)

// Number formats, as ECMA-376 numbers them.
const (
	noFormat, shortDate, lastDate, dateAndTime = -1, 14, 17, 22
)

// showOnlyDates makes dates read as 2024-03-01, and every other number as it is
// stored, not as it is rounded for show. It reports whether any style is a date's.
func (b *book) showOnlyDates() (hasDates bool) {
	if b.Styles == nil || b.Styles.CellXfs == nil {
		return false
	}
	isDate := map[int]bool{dateAndTime: true}
	for format := shortDate; format <= lastDate; format++ {
		isDate[format] = true
	}
	if custom := b.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			isDate[format.NumFmtID] = datePart.MatchString(literal.ReplaceAllString(format.FormatCode, ""))
		}
		b.Styles.NumFmts = nil
	}
	for i, style := range b.Styles.CellXfs.Xf {
		format := noFormat
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			format, hasDates = shortDate, true
		}
		b.Styles.CellXfs.Xf[i].NumFmtID = &format
	}
	return hasDates
}

var oneLine = strings.NewReplacer("\t", " ", "\r\n", " ", "\n", " ", "\r", " ")

func (b *book) write(w io.Writer) error {
	found, err := b.survey(b.sheet, false)
	if err != nil {
		return err
	}
	rows, err := b.Rows(b.sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	options, count, written := excelize.Options{RawCellValue: !b.showOnlyDates()}, 0, 0
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(options)
		if err != nil {
			return err
		}
		cells = found.merges.fill(number, cells)
		for i, text := range cells {
			if count, written = count+1, written+len(text); count > maxCells || written > MaxUnpacked {
				return interfaces.Invalidf("%s, row %d: more than the limit of %s cells, empty ones included, or of %d MiB in them; save the sheet as CSV",
					b.src.Name, number, tally.Number(maxCells), MaxUnpacked>>20)
			}
			cells[i] = b.asText(text, number == 1, i == 0, len(cells) == 1)
		}
		if _, err := fmt.Fprintln(w, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return rows.Error()
}

// asText quotes a cell where the text around it would change its meaning. But a
// user's cell on its own may be a comment, or a whole line that was pasted in.
func (b *book) asText(value string, isFirstRow, leads, isAlone bool) string {
	text := cell.Keep(oneLine.Replace(value))
	switch {
	case b.sheet == ownSheets[0] && isAlone && !isFirstRow:
		return cell.Quoted(text)
	case b.sheet == ownSheets[0]:
		return cell.Quote(text, " ,;", leads)
	case isAlone:
		return text
	}
	return cell.Quote(text, "", leads && !cell.IsTotal(text))
}

// Package table is the one reader of tabular files: text separated by tabs,
// commas, semicolons or spaces, Excel workbooks, and Arrow, Parquet and JSON tables.
//
// [Open] takes a sample of the first rows. The caller then settles what the
// table is, with [Reader.Match] for a known [Layout] or with [Reader.Plain] for
// a table of the user's own making, and reads it with [Reader.Each]. A column
// is known by its whole heading, or by what it [Reader.Holds] in a table of the
// simplest shape. Otherwise the caller does not guess: it uses [Reader.Ask].
package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/input/workbook"
	"github.com/ppilab/ppilab/interfaces"
)

// None is the position of a column that a table lacks. Its cells are empty.
const None = -1

// A Reader reads one table.
type Reader struct {
	Source *source.Source
	Tally  *tally.Sheet

	sample        []Row // the first rows, comments among them
	separator     byte
	decimalComma  bool             // 1,234 is a fraction
	doubtfulPoint bool             // 1.234 may be a whole number
	typed         interfaces.Table // the columns of a file that is not text
	shape
	contents map[placedColumn]Content // as found so far
	sheet    string                   // of a workbook
	uses     []string                 // see [Reader.Uses]
	// footnote is the fault of a line of prose, in case rows follow it.
	footnote error

	cells []string // the current row of a text file
	line  int      // the current line, or the current row of typed, from 1
}

// A shape is what has been settled about a table.
type shape struct {
	header      []string
	headerKeys  []string
	first       int // position in the sample of the first row of data
	above       int // rows before it that are neither header nor comment
	least, most int // bounds on a row's cells; most is 0 for no bound
	oneLine     bool
	roles       map[Role]int
	guessed     bool // the header has no word that headers are known by
}

var fastaStart = regexp.MustCompile(`^>.*\n[A-Z*]{20}`)

// Open samples the table in src.
func Open(src *source.Source) (*Reader, error) {
	r := &Reader{Source: src, Tally: &tally.Sheet{}}
	var err error
	if src.Kind == source.Workbook {
		if r.sheet, err = workbook.Open(src); err != nil {
			return r, err
		}
	}
	switch head := strings.TrimSpace(src.Head()); {
	case src.Kind == source.NumPy:
		err = r.Invalidf("a NumPy archive can only hold --vectors")
	case src.Kind == source.Columnar:
		err = r.openTyped(readColumnar)
	case jsonStart.MatchString(head):
		err = r.openTyped(readJSON)
	case fastaStart.MatchString(head):
		err = r.Invalidf("FASTA holds sequences; pass it as --sequences")
	case strings.HasPrefix(head, "<?xml"):
		err = r.Invalidf("XML is no table; of XML only GraphML networks are read (PSI-MI comes as MITAB too)")
	default:
		err = r.sniff()
	}
	return r, err
}

// Each calls row for every row of data, until one fails.
func (r *Reader) Each(row func() error) error {
	if r.sheet != "" {
		r.uses = slices.Insert(r.uses, 0, "sheet "+tally.Quote(r.sheet))
	}
	if len(r.uses) > 0 {
		r.Tally.Remarks = slices.Insert(r.Tally.Remarks, 0, "took "+strings.Join(r.uses, "; "))
	}
	if r.typed != nil {
		return r.eachTyped(row)
	}
	r.Tally.Drop("lines above the table", r.above)
	if r.guessed {
		r.Tally.Remarkf("took %s as the header; %s reads it as data", tally.Examples(r.header), r.Source.Choices.Flag("header", NoHeader))
	}
	start := r.sample[len(r.sample)-1].Line + 1
	if r.first < len(r.sample) {
		start = r.sample[r.first].Line
	}
	lines := r.Source.Lines()
	cut := splitter{separator: r.separator, oneLine: r.oneLine, lines: lines}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if r.line = lines.Number; r.line < start {
			continue
		}
		isData, err := r.take(&cut, line)
		if isData && r.footnote != nil {
			return r.footnote
		} else if isData {
			r.Tally.Rows++
			err = row()
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
}

// take makes the line the current row, and reports whether it holds data.
func (r *Reader) take(cut *splitter, line string) (isData bool, err error) {
	if cell.IsComment(line) {
		if !r.oneLine && !strings.HasPrefix(line, cell.Fence) {
			r.Tally.Drop("comment lines", 1)
		}
		return false, nil
	}
	if r.cells, err = cut.split(line, r.cells[:0]); err != nil {
		return false, r.Errorf("%w", err)
	}
	switch width := width(r.cells); {
	case width == 0:
		return false, nil
	case len(r.header) > 0 && r.cells[0] == r.header[0] && slices.Equal(r.cells, r.header) && !r.isQuotedName(line):
		r.Tally.Drop("repeated headers", 1)
		return false, nil
	case isTotals(line, r.cells):
		r.Tally.Drop("rows of totals or means", 1)
		return false, nil
	case width < r.least && (Row{Cells: r.cells}).isFootnote():
		r.Tally.Drop("notes below the table", 1)
		r.footnote = cmp.Or(r.footnote, r.Errorf("%s stands among the rows; put # before a remark", tally.Quote(line)))
		return false, nil
	case len(r.cells) < r.least:
		return false, r.Errorf("%s has %d of the %d %s columns needed; the file may be cut short, or mix separators",
			tally.Quote(line), len(r.cells), r.least, separatorNames[r.separator])
	case r.most > 0 && width > r.most && !cell.IsComment(r.cells[r.most]):
		return false, r.Errorf("%s has %d %s columns where the table has %d; quote a value that holds the separator, or put # before a remark",
			tally.Quote(line), width, separatorNames[r.separator], r.most)
	}
	return true, nil
}

// isQuotedName tells a list's name that is spelt like its heading, and which ppilab therefore quotes.
func (r *Reader) isQuotedName(line string) bool {
	return len(r.header) == 1 && line == cell.Quoted(r.header[0]) && !strings.HasPrefix(r.Source.Head(), line)
}

// Width returns the number of cells in the current row.
func (r *Reader) Width() int {
	if r.typed != nil {
		return len(r.typed)
	}
	return len(r.cells)
}

// Filled returns the number of the current row's cells up to the last that is not empty.
func (r *Reader) Filled() int { return width(r.Cells()) }

// Text returns a cell of the current row, without padding or quotes. It shares
// the memory of many rows, so clone whatever you keep.
func (r *Reader) Text(column int) string {
	if uint(column) < uint(len(r.cells)) {
		return r.cells[column]
	}
	return r.typedText(column, r.line-1)
}

// Required returns a cell of the current row that must hold a name.
func (r *Reader) Required(column int) (string, error) {
	text := r.Text(column)
	if text == "" {
		return "", r.Errorf("%s has no name (it is empty or null); fill it in or remove the row", r.Label(column))
	}
	if !utf8.ValidString(text) {
		return "", r.Errorf("the name %s is not UTF-8; save the file as UTF-8 text", tally.Quote(text))
	}
	return text, nil
}

// Header returns the columns' headings, or nil if the table has none.
func (r *Reader) Header() []string { return r.header }

// SureOfHeader reports whether the table has a header of words that no protein is called.
func (r *Reader) SureOfHeader() bool { return r.header != nil && !r.guessed }

// Label names a column for a message.
func (r *Reader) Label(column int) string {
	if column >= 0 && column < len(r.header) && r.header[column] != "" {
		return "column " + tally.Quote(r.header[column])
	}
	return fmt.Sprintf("column %d", column+1)
}

// Errorf returns an error of the user's that points at the current row.
func (r *Reader) Errorf(format string, args ...any) error {
	unit := "line"
	if r.typed != nil || r.sheet != "" {
		unit = "row"
	}
	return interfaces.Invalidf("%s, %s %d: %w", r.Source.Name, unit, r.line, fmt.Errorf(format, args...))
}

// Invalidf returns an error of the user's about the file as a whole.
func (r *Reader) Invalidf(format string, args ...any) error {
	return interfaces.Invalidf("%s: %w", r.Source.Name, fmt.Errorf(format, args...))
}

// Cells returns the current row. The next row overwrites it.
func (r *Reader) Cells() []string {
	if r.typed == nil {
		return r.cells
	}
	cells := make([]string, len(r.typed))
	for column := range cells {
		cells[column] = r.Text(column)
	}
	return cells
}

package input_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

// zipped packs names and contents, which alternate.
func zipped(members ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for member := range slices.Chunk(members, 2) {
		content, _ := w.Create(member[0])
		_, _ = content.Write([]byte(member[1]))
	}
	_ = w.Close()
	return packed.String()
}

// anyText are the ways to save any text file.
var anyText = map[string]func(string) string{
	"CRLF":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"BOM":           func(s string) string { return "\ufeff" + s },
	"no last break": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"empty lines":   func(s string) string { return s + "\n \n" },
	"gzip":          gzipped,
	"zip": func(s string) string {
		return zipped("README", "about", "__MACOSX/._data", "", "data_negative.txt", "X\tY\n", "data.txt.gz", gzipped(s))
	},
	"UTF-16": func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	},
}

var decimal = regexp.MustCompile(`^-?\d+\.\d+(e-\d+)?$`)

// eachCell rewrites the cells of tab-separated text, and joins them with a separator.
func eachCell(separator string, change func(string) string) func(string) string {
	return func(text string) string {
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for i, line := range lines {
			if cells := strings.Split(line, "\t"); len(cells) > 1 {
				for c, cell := range cells {
					if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
						cell = cell[1 : len(cell)-1]
					}
					cells[c] = change(cell)
				}
				lines[i] = strings.Join(cells, separator)
			}
		}
		return strings.Join(lines, "\n") + "\n"
	}
}

func quote(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

func quoteIfNeeded(separator string) func(string) string {
	return func(cell string) string {
		if strings.ContainsAny(cell, separator+`"`) {
			return quote(cell)
		}
		return cell
	}
}

// anyTable are the ways to save or type a tab-separated table.
var anyTable = map[string]func(string) string{
	"commas":  eachCell(",", quoteIfNeeded(",")),
	"quotes":  eachCell("\t", quote),
	"padding": eachCell("\t", func(cell string) string { return " " + quoteIfNeeded("\t")(cell) + "  " }),
	"semicolons and decimal commas": eachCell(";", func(cell string) string {
		if decimal.MatchString(cell) {
			return strings.Replace(cell, ".", ",", 1)
		}
		return quoteIfNeeded(";")(cell)
	}),
	"empty rows":    func(s string) string { return strings.ReplaceAll(s, "\n", "\n\t\t\n") },
	"comments":      func(s string) string { return "# exported\n" + strings.ReplaceAll(s, "\n", "\n# checked, twice\n") },
	"trailing tabs": func(s string) string { return strings.ReplaceAll(s, "\n", "\t\n") },
	"title":         func(s string) string { return "Table S1: protein interactions\n\n" + s },
}

var headed = []string{"edges", "biogrid", "string", "bioplex", "saint", "complexportal", "corum", "cyc2008", "matrix", "string-info", "string-aliases"}

func TestSavedInOtherWays(t *testing.T) {
	for _, c := range samples {
		ending := filepath.Ext(c.file)
		if slices.Contains([]string{".npz", ".arrow", ".parquet"}, ending) {
			continue
		}
		text, variants := sampleText(t, c.file), map[string]string{}
		for name, change := range anyText {
			variants[name] = change(text)
		}
		if c.format == "string" {
			text = strings.ReplaceAll(text, " ", "\t")
		}
		// The rows of corum5 span lines, and the columns of blast7 are named in a comment.
		if strings.Contains(text, "\t") && c.file != "corum5.tsv" && c.file != "blast7.txt" {
			for name, change := range anyTable {
				variants[name] = change(text)
			}
		}
		if header, rows, _ := strings.Cut(text, "\n"); slices.Contains(headed, c.format) {
			variants["header in capitals"] = strings.ToUpper(header) + "\n" + rows
		}
		for name, variant := range variants {
			content, err := inspectText(t, c.file, variant, c.request)
			if err != nil {
				t.Errorf("%s with %s: %v", c.file, name, err)
			} else if got := brief(t, content.Table()); got != c.want {
				t.Errorf("%s with %s:\ngot  %s\nwant %s", c.file, name, got, c.want)
			}
		}
	}
}

func TestMovedColumnsWithoutAHeaderAreRefused(t *testing.T) {
	for _, name := range []string{"hprd.tsv", "dip.mitab", "sgd.slim.tsv", "interproscan.tsv", "hprd.complexes.tsv", "hprd.mappings.tsv"} {
		var moved string
		for line := range strings.Lines(sampleText(t, name)) {
			if cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); !strings.HasPrefix(line, "ID interactor") {
				slices.Reverse(cells)
				moved += strings.Join(cells, "\t") + "\n"
			}
		}
		_, err := inspectText(t, name, moved, input.Request{})
		refused(t, err, name, "columns moved")
		if name == "hprd.tsv" {
			got, _ := networkOf(t, moved, input.Request{Columns: []string{"8", "5"}})
			equal(t, got, "AAA1 BBB2 1")
		}
	}
}

func TestTotalsAreNoGenes(t *testing.T) {
	const header, want = "gene\theat\tcold\tsalt\n", "AAA1 1.5 -0.5 -2; SUM1 -1 3 -0.25"
	const rows = "AAA1\t1.5\t-0.5\t-2\nSUM1\t-1\t3\t-0.25\n"
	for _, text := range []string{
		rows + "Total\t0.5\t2.5\t-2.25\n",
		rows + "\nMEAN:\t\t1.25\n",
	} {
		content, err := inspectText(t, "matrix.tsv", header+text, input.Request{})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, content.Table()), want)
		mentions(t, []string{brief(t, content.Summary())}, "rows of totals or means 1")
	}
}

func TestALabelCopiedFromAPageNamesTheSameComplex(t *testing.T) {
	content, err := inspectText(t, "members.tsv", "complex\tprotein\nfirst one\tA\nfirst\u00a0one\tB\n", input.Request{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, brief(t, content.Table()), "first one 0 2 A|B")
}

func TestAnIgnoredColumnIsNamedWithoutAHeaderToo(t *testing.T) {
	loaded := load(t, input.Request{Networks: []string{file(t, "A B\n")}, Inputs: input.Paths{interfaces.Expression: {file(t, "A\t0.5\t<0.1\t2.5\nB\t1.5\t<0.1\t0.5\n")}}})
	mentions(t, loaded.Notes, `ignored columns without measurements (1): "column 3"`)
}

func TestThousandsAreNotTakenForDecimals(t *testing.T) {
	read := func(row string) (*input.Content, error) {
		return inspectText(t, "matrix.csv", "gene;heat;cold;salt\n"+row, input.Request{Format: "matrix"})
	}
	for _, row := range []string{"A;1.300,5;1.200;7", "A;3,5;-1.200;7", "A;1,300.5;1,200;7"} {
		_, err := read(row)
		refused(t, err, "line 2", "200", "thousands")
	}
	for _, row := range []string{"A;1.300,5;1,200;7", "A;1300.5;1.200;7", "A;1,300.5;1.200;7"} {
		content, err := read(row)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, brief(t, content.Table()), "A 1300.5 1.2 7")
	}
}

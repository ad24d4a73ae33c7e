package table

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/input/source"
)

func splitFirst(text string, separator byte, oneLine bool) ([]string, error) {
	lines := source.LinesOf(text)
	line, _ := lines.Next()
	return (&splitter{separator: separator, oneLine: oneLine, lines: lines}).split(line, nil)
}

func TestSplitReadsWhatEncodingCSVWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]byte{tab, comma, semicolon}).Draw(t, "separator")
		want := rapid.SliceOfN(rapid.StringMatching(`([a",;]([a",;\t\n ]{0,3}[a",;])?)?`), 2, 5).Draw(t, "cells")
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = rune(separator)
		if err := writer.WriteAll([][]string{want}); err != nil {
			t.Fatal(err)
		}
		if got, err := splitFirst(text.String(), separator, false); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, %v", text.String(), got, err)
		}
	})
}

func TestQuotesCountOnlyAroundAWholeCell(t *testing.T) {
	for text, want := range map[string][]string{
		`chebi:"CHEBI:1"` + "\t" + `"Anon (2020)"`: {`chebi:"CHEBI:1"`, "Anon (2020)"},
		`"a"|"b"` + "\t" + `5" long`:               {`"a"|"b"`, `5" long`},
		`"open` + "\t" + "next\nshut\"":            {`"open`, "next"},
	} {
		if got, err := splitFirst(text, tab, true); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

// FuzzTable reads any text as a plain table.
func FuzzTable(f *testing.F) {
	f.Add("Title\n\ngene;\"two\nlines\";x\nA;1,5;'=B\n# comment\n")
	f.Add("\"from\" \"to\"\n\"1\" A\tB\n")
	f.Fuzz(func(t *testing.T, text string) {
		src, err := source.New(t.Context(), "fuzzed", strings.NewReader(text))
		if err != nil {
			return
		}
		defer src.Close()
		r, err := Open(src)
		if err != nil || r.Plain() != nil {
			return
		}
		_ = r.Each(func() error {
			if !r.Typed() && (r.Filled() == 0 || r.Filled() > r.most) {
				t.Errorf("a row of %d cells in a table of %d", r.Filled(), r.most)
			}
			_, err := r.Number(r.Width() - 1)
			return err
		})
	})
}

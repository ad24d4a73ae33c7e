package input_test

import (
	"io"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/source"
)

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{`<graphml><graph><node id="`, "A", "limit of 16 MiB"},
		{`[{"a": "`, "A", "limit of 16 MiB"},
		{`[{"CXVersion": "2.0"}, {"notes": ["`, "A", "limit of 16 MiB"},
		{`[`, "{},", "limit of 1,000,000 records"},
	} {
		src, err := source.New(t.Context(), "endless", io.MultiReader(strings.NewReader(c[0]), &endless{text: strings.Repeat(c[1], 1<<16)}))
		if err != nil {
			t.Fatal(err)
		}
		_, err = input.Request{}.Inspect(src)
		src.Close()
		refused(t, err, c[2])
	}
}

func TestAWorkbookThatExpandsEnormouslyIsRefused(t *testing.T) {
	_, err := networkOf(t, zipped("xl/workbook.xml", "<workbook/>", "xl/sharedStrings.xml", strings.Repeat("<si/>", 4<<20)), input.Request{})
	refused(t, err, "100 times its size")
}

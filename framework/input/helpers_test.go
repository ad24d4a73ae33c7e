package input_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// sample returns the path of a file in testdata/formats.
func sample(name string) string { return filepath.Join("..", "..", "testdata", "formats", name) }

func sampleText(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(sample(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// file writes a temporary file and returns its path.
func file(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func inspectText(t testing.TB, name, text string, r input.Request) (*input.Content, error) {
	src, err := source.New(t.Context(), name, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	defer src.Close()
	return r.Inspect(src)
}

// brief writes a table without its header, with spaces between cells and "; " between rows.
func brief(t testing.TB, table interfaces.Table) string {
	t.Helper()
	var text strings.Builder
	if err := output.WriteTSV(&text, table); err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(text.String()), "\n")[1:]
	for i, row := range rows {
		rows[i] = strings.Join(strings.Fields(row), " ")
	}
	return strings.Join(rows, "; ")
}

func load(t *testing.T, r input.Request) *input.Loaded {
	t.Helper()
	loaded, err := input.Load(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// refused checks that the error is the user's to mend, and says each of the things.
func refused(t *testing.T, err error, says ...string) {
	t.Helper()
	if !errors.Is(err, interfaces.ErrInvalid) {
		t.Fatalf("got %v, want an ErrInvalid that says %q", err, says)
	}
	mentions(t, []string{err.Error()}, says...)
}

func mentions(t *testing.T, lines []string, says ...string) {
	t.Helper()
	for _, part := range says {
		if text := strings.Join(lines, "\n"); !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

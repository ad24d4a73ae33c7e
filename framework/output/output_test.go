package output

import (
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

var complexes = interfaces.Table{
	{Name: "complex", Values: []string{"=1+1", "'@x"}},
	{Name: "score", Values: []float64{-0.25, math.NaN()}},
	{Name: "members", Values: [][]string{{"ARG5,6", "B"}, {"+C"}}},
}

var embedding = interfaces.Table{
	{Name: "protein", Values: []string{"A", "B"}},
	{Name: "vector", Values: &interfaces.Vectors{Rows: 2, Dim: 2, Data: []float32{0.1, 2, 0, 0}, Missing: []bool{false, true}}},
}

func TestFormats(t *testing.T) {
	for _, test := range []struct {
		name  string
		table interfaces.Table
		want  string
	}{
		{"a.csv", complexes, "complex,score,members\n'=1+1,-0.25,\"ARG5,6|B\"\n''@x,,'+C\n"},
		{"a.TSV", complexes, "complex\tscore\tmembers\n'=1+1\t-0.25\tARG5,6|B\n''@x\t\t'+C\n"},
		{"a.gmt", complexes, "'=1+1\t-0.25\tARG5,6\tB\n''@x\tna\t'+C\n"},
		{"a.json", complexes, `[
{"complex":"=1+1","score":-0.25,"members":["ARG5,6","B"]},
{"complex":"'@x","score":null,"members":["+C"]}
]
`},
		{"a.emb", embedding, "1 2\nA 0.1 2\n"},
		{"a.tsv", embedding, "protein\tvector_0\tvector_1\nA\t0.1\t2\nB\t\t\n"},
		{"a.tsv", complexes.Take(nil), "complex\tscore\tmembers\n"},
	} {
		path := filepath.Join(t.TempDir(), test.name)
		err := Write(path, test.table, nil)
		if got, _ := os.ReadFile(path); err != nil || string(got) != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestAFailedWriteLeavesTheFolderAsItWas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.tsv")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := WriteFile(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("failed")
	})
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); err == nil || string(content) != "old" || len(files) != 1 {
		t.Errorf("error %v, %d bytes, %d files", err, len(content), len(files))
	}
}

func TestCheckRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("in.tsv", nil, 0o600), os.Symlink("in.tsv", "link.tsv"), os.Mkdir("folder.tsv", 0o700)); err != nil {
		t.Fatal(err)
	}
	for path, cause := range map[string]string{
		"./in.tsv": "also an input", "link.tsv": "also an input", "folder.tsv": "not an ordinary file",
		"nowhere/a.tsv": "cannot be written", "a.docx": "must be one of", "a.gmt": "must be one of",
	} {
		if err := cmp.Or(CheckEnding(path, AnyTable), CheckPlace(path, []string{"in.tsv"})); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

func TestAnAbandonedWriteLeavesNothing(t *testing.T) {
	t.Cleanup(func() { underWay.abandoned = false })
	folder := t.TempDir()
	err := WriteFile(filepath.Join(folder, "big.tsv"), func(io.Writer) error {
		Abandon()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("an exit would now leave %v", left)
		}
		return nil
	})
	if later := WriteFile(filepath.Join(folder, "next.tsv"), func(io.Writer) error { return nil }); err == nil || later == nil {
		t.Errorf("the writes ended with %v and %v", err, later)
	}
}

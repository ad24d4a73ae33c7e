package scaffold

import (
	"bytes"
	"errors"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func TestNameFor(t *testing.T) {
	for folder, want := range map[string]string{
		"plugins/My Kernel/": "my-kernel", "esm_2": "esm_2", "degree": "my-degree", "2vec": "my-2vec",
		"none": "my-none", "test_it": "my-test_it", "蛋白": "my",
	} {
		if got := NameFor(folder, []string{"degree"}); got != want {
			t.Errorf("NameFor(%q) = %q, want %q", folder, got, want)
		}
	}
}

func TestGoFilesAreFormatted(t *testing.T) {
	for _, kind := range interfaces.Kinds() {
		files, err := Project{Name: "mine", Kind: kind, Language: Go, Source: "../../.."}.files()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"main.go", "main_test.go"} {
			if formatted, err := format.Source(files[name]); err != nil || !bytes.Equal(formatted, files[name]) {
				t.Errorf("%s of the %s is not as gofmt leaves it: %v", name, kind, err)
			}
		}
	}
}

// A plugin's go.sum lists only the modules of the release that made it, so the SDK may need no other.
func TestTheSDKImportsOnlyWhatPluginsPin(t *testing.T) {
	pinned := regexp.MustCompile(`^"([a-z0-9/]+"|` + modulePath + `/|gonum.org/v1/gonum/|google.golang.org/grpc|` +
		`github.com/(apache/arrow-go/v18|gofrs/flock|google/(renameio|flatbuffers)|hashicorp/go-|agnivade/levenshtein))`)
	files, err := sdkFiles("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return filepath.Ext(file) != ".go" }) {
		parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../../..", file), nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range parsed.Imports {
			if !pinned.MatchString(imported.Path.Value) {
				t.Errorf("%s imports %s; if release 0.1.0 had that module, list it here", file, imported.Path.Value)
			}
		}
	}
}

// A plugin's go.mod lists every module of the release that made it. Go refuses to build
// it against a source that asks for a later version of one, until `go mod tidy`.
func TestNoVersionIsRaisedThatPluginsPin(t *testing.T) {
	versions := func(path string) map[string]string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found := map[string]string{}
		for _, line := range regexp.MustCompile(`(?m)^(?:require |\t|)(\S+\.\S+|go) (v?\d\S*)`).FindAllStringSubmatch(string(content), -1) {
			found[line[1]] = line[2]
		}
		return found
	}
	pinned, present := versions("testdata/pinned-0.1.0.txt"), versions("../../../go.mod")
	if pinned["gonum.org/v1/gonum"] == "" || present["gonum.org/v1/gonum"] == "" {
		t.Fatal("the versions could not be read")
	}
	for module, version := range present {
		if was, isPinned := pinned[module]; isPinned && version != was {
			t.Errorf("go.mod has %s %s, but the plugins of release 0.1.0 pin %s", module, version, was)
		}
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	for name, project := range map[string]Project{
		"an existing file": {Name: "mine", Kind: interfaces.KindKernel, Language: Python},
		"no such kind":     {Name: "other", Kind: "oracle", Language: Python},
		"no such language": {Name: "other", Kind: interfaces.KindKernel, Language: "rust"},
		"no source":        {Name: "other", Kind: interfaces.KindKernel, Language: Go},
		"another module":   {Name: "other", Kind: interfaces.KindKernel, Language: Go, Source: t.TempDir()},
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "mine.py"), []byte("work"), 0o600); err != nil {
			t.Fatal(err)
		}
		err := project.Write(folder)
		entries, _ := os.ReadDir(folder)
		kept, _ := os.ReadFile(filepath.Join(folder, "mine.py"))
		if !errors.Is(err, interfaces.ErrInvalid) || len(entries) != 1 || string(kept) != "work" {
			t.Errorf("%s: got %v, %d files and %q", name, err, len(entries), kept)
		}
	}
}

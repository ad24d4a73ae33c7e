package study

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

const oneDataset = "datasets: [{name: net, network: net.tsv}]\n"

func read(t *testing.T, name, text string) (*Study, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func labels(s *Study) (all []string) {
	for _, c := range s.cells {
		all = append(all, c.String()+strings.Join(c.variant.points[0].settings, " "))
	}
	return all
}

func TestCellsCrossEverything(t *testing.T) {
	s, err := read(t, "study.yaml", `
datasets:
  - {name: a, network: a.tsv, known: k.txt, go: go.tsv, ontology: go.obo}
  - {name: b, network: b.tsv, test: new.tsv}
links:
  methods:
    - name: Mine
      use: embed
      set: {embedder: hope}
      grid: {hope: {dimensions: [8, 16]}, classifier: [rf, knn, svc]}
complexes:
  - {datasets: a, protocols: [grouped, paper], repeats: 2, methods: [mcl]}
`)
	if err != nil {
		t.Fatal(err)
	}
	// Six points and degree, five times on a and once on b's test file; mcl and go-terms.
	got := labels(s)
	if len(got) != 7*5+7+2*2*2 {
		t.Fatalf("%d cells:\n%s", len(got), strings.Join(got, "\n"))
	}
	for _, want := range []string{
		"cell 2 (links: a, random:0.1, Mine (classifier=rf, hope.dimensions=16), repeat 1)embed.embedder=hope embed.classifier=rf hope.dimensions=16",
		"cell 42 (links: b, test, degree, repeat 1)",
		"cell 50 (complexes: a, paper, go-terms, repeat 2)",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %s", want)
		}
	}
}

func TestAGridIsOneMethodWhereItCanChoose(t *testing.T) {
	for experiment, want := range map[string]int{
		"methods: [{use: rl, grid: {alpha: [0.2, 0.8]}}]":                                 3 * 5,
		"methods: [{use: rl, grid: {alpha: [0.2, 0.8]}, choose: auroc}]":                  2 * 5,
		"methods: [{use: rl, grid: {alpha: [0.2, 0.8]}}], valid-share: 0.1":               2 * 5,
		"methods: [{use: rl, grid: {alpha: [0.2, 0.8]}, choose: none}], valid-share: 0.1": 3 * 5,
		"methods: [l3], splits: [folds:4], repeats: 2":                                    2 * 8,
		"methods: [{predicted: one.tsv}]":                                                 2,
	} {
		if s, err := read(t, "study.yaml", oneDataset+"links: {"+experiment+"}"); err != nil || len(s.cells) != want {
			t.Errorf("%s: want %d cells, got %v, %v", experiment, want, s, err)
		}
	}
}

func TestWaysOfWritingAConfigAgree(t *testing.T) {
	var want []string
	for _, file := range [][2]string{
		{"plain.yaml", oneDataset + "links: {splits: ['sparse:0.25'], methods: [l3, katz]}"},
		{"spaced.yml", oneDataset + "links:\n  splits:\n    - sparse: 0.25\n  methods: l3, katz"},
		{"windows.txt", "\ufeff" + strings.ReplaceAll(oneDataset+"Links:\n- Splits: Sparse:.25\n  methods: [{Use: l3}, katz]\n", "\n", "\r\n")},
		{"study.json", `{"datasets": {"name": "net", "network": "net.tsv"}, "repeats": 5, "links": {"splits": "sparse:0.25", "methods": ["l3", "katz"]}}`},
		{"study.toml", "[[datasets]]\nname = 'net'\nnetwork = 'net.tsv'\n[links]\nsplits = ['sparse:0.25']\nmethods = ['l3', 'katz']"},
	} {
		s, err := read(t, file[0], file[1])
		if err != nil {
			t.Fatal(err)
		}
		if want == nil {
			want = labels(s)
		} else if !slices.Equal(labels(s), want) {
			t.Errorf("%s gives %v", file[0], labels(s))
		}
	}
}

func TestPathsAreRelativeToTheConfigOrToAVariable(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("DATA", "data")
	s, err := read(t, "study.yaml", "datasets: [{network: 'a,b$c.tsv', blast: '${DATA}/b.tsv', aliases: '~/names, old.tsv'}]\nlinks: {methods: l3}")
	if err != nil {
		t.Fatal(err)
	}
	here, _ := os.Getwd()
	want := []string{filepath.Join(filepath.Dir(s.path), "a,b$c.tsv"), here + "/data/b.tsv", "/home/me/names", filepath.Join(filepath.Dir(s.path), "old.tsv")}
	if got := s.cells[0].Request.Paths(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFileThatIsReadInTwoWaysIsToldOfOnce(t *testing.T) {
	s, err := read(t, "study.yaml", "datasets: {network: net.tsv, known: known.txt}\nlinks: {methods: l3}\ncomplexes: {methods: mcl}")
	for name, text := range map[string]string{"net.tsv": "A\tB\nB\tC\n", "known.txt": "A B C\n"} {
		err = errors.Join(err, os.WriteFile(filepath.Join(filepath.Dir(s.path), name), []byte(text), 0o600))
	}
	var told string
	p := newPlanner(&Plan{setup: Setup{Listener: func(event assemble.Event) { told += event.Note + "\n" }}})
	for _, c := range s.comparisons {
		_, loadErr := p.load(t.Context(), c.Request, input.Judged{})
		err = errors.Join(err, loadErr)
	}
	if err != nil || len(p.sources) != 2 || strings.Count(told, "net.tsv (") != 1 || !strings.Contains(told, "known.txt") {
		t.Errorf("got %v after %d readings, which told:\n%s", err, len(p.sources), told)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const links = "links: {methods: [l3]}\n"
	for text, want := range map[string]string{
		"":                                       "datasets",
		"datasets: [":                            "line 1",
		oneDataset:                               "nothing to run",
		oneDataset + links + "repeat: 3":         `unknown key "repeat"; did you mean "repeats"`,
		oneDataset + links + "repeats: 0":        "1 or more",
		oneDataset + links + "repeats: 2.5":      "whole number",
		oneDataset + links + "repeats: 1e9":      "at most",
		oneDataset + links + "timeout: 30":       "with its unit",
		oneDataset + "links: {metods: [l3]}":     `did you mean "methods"`,
		oneDataset + "links: {splits: x}":        "at least one entry under methods",
		oneDataset + "links: {methods: [a, A]}":  "two methods",
		oneDataset + "complexes: {methods: mcl}": "no known complexes",

		oneDataset + "links: {methods: l3, splits: [test]}":             "needs a file `test`",
		oneDataset + "links: {methods: l3, protocols: [paper]}":         "links take splits",
		oneDataset + "links: {methods: l3, baseline: l4}":               `no method is called "l4"`,
		oneDataset + "links: {methods: l3, datasets: nett}":             `did you mean "net"`,
		oneDataset + "links: [{methods: l3}, {methods: katz}]":          "comes twice",
		oneDataset + "links: {methods: [{use: rl, grid: {alpha: []}}]}": "a value for each key",
		oneDataset + "links: {methods: l3, sampling: hard}":             "needs their number",
		oneDataset + "links: {methods: l3, negative: 5}":                `did you mean "negatives"`,
		oneDataset + "links: {methods: [{predicted: a, use: l3}]}":      "is a file",
		links + "datasets: [{network: a, min_score: 1}]":                `did you mean "min-score"`,
		links + "datasets: [{network: a, go: b}]":                       "ontology",
		links + "datasets: [{network: '-'}]":                            "standard input",
		links + "datasets: [{network: '${NO_SUCH_FOLDER}/a'}]":          "variable NO_SUCH_FOLDER",
	} {
		if _, err := read(t, "study.yaml", text); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, without %q", text, err, want)
		}
	}
}

func TestThePapersConfigsAreWellFormed(t *testing.T) {
	t.Setenv("PPILAB_DATA", t.TempDir())
	for _, name := range []string{"enn-rl.yaml", "svcc.yaml"} {
		if _, err := Read(filepath.Join("..", "..", "..", "docs", "papers", name)); err != nil {
			t.Error(err)
		}
	}
}

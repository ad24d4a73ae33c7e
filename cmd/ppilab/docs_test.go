package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/catalog/reference"
	"github.com/ppilab/ppilab/plugins"
)

var repository = filepath.Join("..", "..")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestThePluginReferenceIsCurrent(t *testing.T) {
	builtins, presets := plugins.Builtin()
	var known catalog.Catalog
	if err := known.Add(catalog.Origin{}, assemble.Descriptions(builtins), presets); err != nil {
		t.Fatal(err)
	}
	want := reference.Markdown(must(must(known.With(nil)).DescribeAll()))
	path := filepath.Join(repository, "docs", "plugins.md")
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/plugins.md differs from the plugins' descriptions; run make docs")
	}
}

func manual() []string {
	return append(must(filepath.Glob(filepath.Join(repository, "docs", "*.md"))), filepath.Join(repository, "README.md"))
}

var (
	// A block marked sh is run. One marked console needs what a test lacks, such as real data or the internet.
	runnableBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	// A block is saved as a file if the line before it ends with the file's name and a colon.
	savedBlock  = regexp.MustCompile("(?s)`([\\w.-]+\\.(?:yaml|tsv|txt))`:\n\n```\\w*\n(.*?)```")
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestTheCommandsOfTheManualRun(t *testing.T) {
	for _, page := range manual() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			if filepath.Base(page) == "walks.md" {
				t.Skip("python/tests/test_shown_output.py runs it, and compares the output")
			}
			t.Parallel()
			text, folder := must(os.ReadFile(page)), t.TempDir()
			if err := demo.WriteFiles(filepath.Join(folder, "ppilab-demo"), 300, 1); err != nil {
				t.Fatal(err)
			}
			for _, block := range savedBlock.FindAllSubmatch(text, -1) {
				if err := os.WriteFile(filepath.Join(folder, string(block[1])), block[2], 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range runnableBlock.FindAllSubmatch(text, -1) {
				shell := exec.CommandContext(t.Context(), "sh", "-ec", string(block[1]))
				shell.Dir = folder
				if printed, err := shell.CombinedOutput(); err != nil {
					t.Fatalf("%s\n%v\n%s", block[1], err, printed)
				}
			}
		})
	}
}

// anchors returns the page's headings as GitHub spells them in a link.
func anchors(page string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestTheLinksOfTheManualLeadSomewhere(t *testing.T) {
	for _, page := range manual() {
		for _, link := range localLink.FindAllSubmatch(must(os.ReadFile(page)), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(string(link[1]), filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor := string(link[2]); anchor != "" && !slices.Contains(anchors(target), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

// The README only repeats figures, whose home is a page that gives their method.
func TestTheFiguresOfTheReadmeAreThoseOfTheManual(t *testing.T) {
	read := func(name string) string { return string(must(os.ReadFile(filepath.Join(repository, name)))) }
	_, section, _ := strings.Cut(read("README.md"), "## How good")
	section, _, _ = strings.Cut(section, "\n## ")
	figure := regexp.MustCompile(`\b\d+\.\d+\b|\b\d+ (?:s|times)\b`)
	claimed, measured := figure.FindAllString(section, -1), figure.FindAllString(read("docs/accuracy.md")+read("docs/performance.md"), -1)
	if len(claimed) == 0 {
		t.Error("the README has no figures")
	}
	for _, claim := range claimed {
		if !slices.Contains(measured, claim) {
			t.Errorf("the README's %q is in neither docs/accuracy.md nor docs/performance.md", claim)
		}
	}
}

// Package scaffold writes a working plugin with its test, for an author to start from.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/ppilab/ppilab/interfaces"
)

// The languages.
const (
	Go     = "go"
	Python = "python"
)

//go:embed templates
var templates embed.FS

// A Project is a plugin to be written.
type Project struct {
	Name     string
	Kind     interfaces.Kind
	Language string
	// Source is the folder of ppilab's Go module; see [FindSource]. Only Go needs it.
	Source string
}

var notInAName = regexp.MustCompile(`[^a-z0-9_-]+`)

// NameFor returns a name, after its folder, that a new plugin can have.
func NameFor(folder string, taken []string) string {
	absolute, _ := filepath.Abs(folder)
	name := strings.Trim(notInAName.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-_")
	// A folder of plugins leaves out files named like tests.
	for interfaces.CheckName(name) != nil || slices.Contains(taken, name) || strings.HasPrefix(name, "test") {
		name = strings.TrimSuffix("my-"+name, "-")
	}
	return name
}

// Module returns the name of the plugin's Python module.
func (p Project) Module() string { return strings.ReplaceAll(p.Name, "-", "_") }

// Steps returns the commands that test, check and use the plugin, in its folder.
func (p Project) Steps() []string {
	steps, file := []string{"pytest"}, p.Module()+".py"
	if p.Language == Go {
		steps, file = []string{"go test", "go build"}, "./"+p.Name
	}
	use := "-p " + p.Name
	if p.Kind == interfaces.KindClassifier {
		use = "-p embed --set embed.classifier=" + p.Name
	}
	return append(steps, "ppilab plugins check "+file, "ppilab evaluate links NETWORK --plugin "+file+" "+use)
}

// Write makes the project's files in the folder. It overwrites nothing.
func (p Project) Write(folder string) error {
	files, err := p.files()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return interfaces.Invalidf("%s already exists; choose a new folder", filepath.Join(folder, name))
		}
	}
	for name, content := range files {
		if path := filepath.Join(folder, name); err == nil {
			err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
		}
	}
	if errors.As(err, new(*fs.PathError)) {
		return interfaces.Invalidf("%w; choose another folder", err)
	}
	return err
}

func (p Project) files() (files map[string][]byte, err error) {
	if !slices.Contains(interfaces.Kinds(), p.Kind) {
		return nil, interfaces.Invalidf("--kind is predictor, kernel, embedder or classifier, not %q", p.Kind)
	}
	sources := map[string]string{"README.md": "README.md"}
	switch kind := string(p.Kind); p.Language {
	case Go:
		sources["main.go"], sources["main_test.go"] = "go/"+kind+".go", "go/"+kind+"_test.go"
		if files, err = moduleFiles(p.Name, p.Source); err != nil {
			return nil, err
		}
	case Python:
		sources[p.Module()+".py"], sources["test_"+p.Module()+".py"] = "python/"+kind+".py", "python/test_"+kind+".py"
		sources["pyproject.toml"], files = "python/pyproject.toml", map[string][]byte{}
	default:
		return nil, interfaces.Invalidf("--lang is go or python, not %q", p.Language)
	}
	for name, source := range sources {
		var content bytes.Buffer
		if err := template.Must(template.ParseFS(templates, "templates/"+source+".tmpl")).Execute(&content, p); err != nil {
			return nil, err
		}
		files[name] = content.Bytes()
	}
	return files, nil
}

// Package report presents results as one HTML page that needs no network, and a
// study's figures and tables as files for a paper.
package report

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
)

// A Page is a report.
type Page struct {
	Title    string
	Sections []Section
	// Run, Config and Notes are what it takes to repeat it.
	Run    provenance.Run
	Config string
	Notes  []string
}

// A Section is what there is to say about one result.
type Section struct {
	Title   string
	Tables  []Table
	Figures []Figure
}

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed search.js
	script string
)

// WriteHTML writes the page, whole or not at all.
func (p Page) WriteHTML(path string) error {
	drawn, err := p.draw()
	if err != nil {
		return err
	}
	return p.writeHTML(path, drawn)
}

// draw returns the SVG of each figure of each section.
func (p Page) draw() ([][][]byte, error) {
	drawn := make([][][]byte, len(p.Sections))
	var drawing errgroup.Group
	drawing.SetLimit(runtime.GOMAXPROCS(0))
	for s, section := range p.Sections {
		drawn[s] = make([][]byte, len(section.Figures))
		for f, figure := range section.Figures {
			drawing.Go(func() (err error) {
				drawn[s][f], err = figure.svg()
				return err
			})
		}
	}
	return drawn, drawing.Wait()
}

func (p Page) writeHTML(path string, drawn [][][]byte) error {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		// The plotting library has escaped all text in it.
		"svg": func(section, figure int) template.HTML {
			_, element, _ := bytes.Cut(drawn[section][figure], []byte("<svg"))
			return template.HTML("<svg" + string(element))
		},
		"json": indented,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return output.WriteFile(path, func(w io.Writer) error { return layout.Execute(w, p) })
}

func indented(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.String(), err
}

// Citations returns a line for each source of the page's methods and their parts.
func (p Page) Citations() []string {
	users := map[string][]string{}
	for _, method := range p.Run.Methods {
		for _, part := range method.All() {
			if part.Citation != "" && !slices.Contains(users[part.Citation], part.Plugin) {
				users[part.Citation] = append(users[part.Citation], part.Plugin)
			}
		}
	}
	var lines []string
	for _, citation := range slices.Sorted(maps.Keys(users)) {
		lines = append(lines, strings.Join(users[citation], ", ")+": "+citation)
	}
	return lines
}

// WriteFolder writes report.html, each figure as figures/*.svg, and each table as
// tables/*.tsv and tables/*.tex, named after their section and their own title.
func (p Page) WriteFolder(folder string) error {
	drawn, err := p.draw()
	if err := errors.Join(err, os.MkdirAll(filepath.Join(folder, "figures"), 0o777), os.MkdirAll(filepath.Join(folder, "tables"), 0o777)); err != nil {
		return err
	}
	files, taken := map[string]func(io.Writer) error{}, map[string]bool{}
	for s, section := range p.Sections {
		for f, figure := range section.Figures {
			files[fileName(taken, "figures", section.Title, figure.Title)+".svg"] = func(w io.Writer) error {
				_, err := w.Write(drawn[s][f])
				return err
			}
		}
		for _, table := range section.Tables {
			name := fileName(taken, "tables", section.Title, table.Title)
			files[name+".tex"] = table.writeLaTeX
			files[name+".tsv"] = func(w io.Writer) error { return output.WriteTSV(w, table.Data) }
		}
	}
	var writing errgroup.Group
	writing.SetLimit(filesAtOnce)
	writing.Go(func() error { return p.writeHTML(filepath.Join(folder, "report.html"), drawn) })
	for name, write := range files {
		writing.Go(func() error { return output.WriteFile(filepath.Join(folder, name), write) })
	}
	return writing.Wait()
}

// filesAtOnce lets the waits for the disk overlap.
const filesAtOnce = 16

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// longestName leaves room for a number and an ending within a file system's 255 bytes.
const longestName = 150

func fileName(taken map[string]bool, folder, section, title string) string {
	base := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(section+" "+title), "-"), "-")
	base = filepath.Join(folder, base[:min(len(base), longestName)])
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	taken[name] = true
	return name
}

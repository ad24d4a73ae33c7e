// Package report presents results as one HTML page that needs no network, and a
// study's figures and tables as files for a paper.
//
// Summaries, tables and plots are laid out here. Predicted links and complexes go
// into the page as data, which the files in scripts let a reader explore.
package report

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"html/template"
	"io"
	"maps"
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
	// Command, Run, Config and Notes are what it takes to repeat it.
	Command Command
	Run     provenance.Run
	Config  string
	Notes   []string
}

// A Section is what there is to say about one result, in the order of its fields.
type Section struct {
	Title string
	// Summary is the finding, in a sentence or two.
	Summary string
	Facts   []Fact
	View    *View
	// Tables stand before the figures, except those that are folded.
	Tables  []Table
	Figures []Figure
}

// A Fact is a headline number.
type Fact struct{ Value, Label string }

//go:embed page.html
var pageSource string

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
	drawn, looks := make([][][]byte, len(p.Sections)), p.looks()
	var drawing errgroup.Group
	drawing.SetLimit(runtime.GOMAXPROCS(0))
	for s, section := range p.Sections {
		drawn[s] = make([][]byte, len(section.Figures))
		for f, figure := range section.Figures {
			drawing.Go(func() (err error) {
				drawn[s][f], err = figure.svg(looks)
				return err
			})
		}
	}
	return drawn, drawing.Wait()
}

func (p Page) writeHTML(path string, drawn [][][]byte) error {
	script, looks := joinedScripts(), p.looks()
	layout, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(joinedStyles()) },
		"script": func() template.JS { return template.JS(script) },
		"policy": func() string { return securityPolicy(script) },
		// The plotting library has escaped all text in it.
		"svg": func(section, figure int) template.HTML {
			_, element, _ := bytes.Cut(drawn[section][figure], []byte("<svg"))
			return template.HTML("<svg" + string(element))
		},
		"colour": looks.colour,
		"json":   indented,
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
			if part.Citation != "" {
				users[part.Citation] = appendNew(users[part.Citation], part.Plugin)
			}
		}
	}
	var lines []string
	for _, citation := range slices.Sorted(maps.Keys(users)) {
		lines = append(lines, strings.Join(users[citation], ", ")+": "+citation)
	}
	return lines
}

package study

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	reportFile = "report.html"
	indexFile  = "results.arrow"
	// outlineKey is where in its metadata the index keeps the outline.
	outlineKey = "ppilab.study"
)

var resultFiles = []string{indexFile, "results.tsv"}

// Results are a study's cells as they stand, with all that their report needs.
type Results struct {
	outline
	folder string
	env    interfaces.Env
	run    provenance.Run
	rows   []row
}

// An outline is what a report needs that no cell holds.
type outline struct {
	Title, Config string
	Baselines     map[string]string // by the comparison's title
	Sizes         []size
	Notes         []string
}

func (s *Study) outline() outline {
	o := outline{Title: s.title, Config: s.text, Baselines: map[string]string{}}
	for _, c := range s.comparisons {
		o.Baselines[c.title()] = c.baseline
	}
	return o
}

// Results returns what the folder holds of the plan.
func (p *Plan) Results() *Results {
	r := &Results{outline: p.study.outline(), folder: p.setup.Folder, env: p.env(), run: p.provenance(p.Methods(), p.sources...), rows: p.rows()}
	r.Sizes, r.Notes = p.sizes(), p.fileNotes
	return r
}

func (p *Plan) provenance(specs []*catalog.Spec, sources ...*input.Loaded) provenance.Run {
	run := provenance.Run{Version: provenance.Version, Command: "ppilab bench run", Seed: p.setup.Run.Seed, Methods: specs, Options: map[string]string{}}
	for _, loaded := range sources {
		for _, file := range loaded.Files {
			if !slices.Contains(run.Inputs, file) {
				run.Inputs = append(run.Inputs, file)
			}
		}
	}
	return run
}

// CheckFolder refuses, before any work is done, a folder that the results must not be written to.
func (p *Plan) CheckFolder() error {
	if err := p.makeFolders(""); err != nil {
		return err
	}
	inputs := []string{p.study.path}
	for _, file := range p.provenance(nil, p.sources...).Inputs {
		inputs = append(inputs, file.Path)
	}
	for _, name := range append([]string{reportFile}, resultFiles...) {
		if err := output.CheckPlace(p.path(name), inputs); err != nil {
			return err
		}
	}
	return nil
}

// Empty reports whether no cell has been run.
func (r *Results) Empty() bool {
	return all(r.rows, func(row row) bool { return row.status == pending })
}

// Write writes the tables and the report, and shows a summary of each comparison.
// It then says how many cells failed or have not been run, if any did.
func (r *Results) Write(command report.Command, show func(title string, summary interfaces.Table)) error {
	page := report.Page{Title: r.Title, Command: command, Config: r.Config, Run: r.run, Notes: slices.Concat(r.noteThreads(), r.Notes), Sections: r.caveats()}
	if len(r.Sizes) > 0 {
		page.Sections = append(page.Sections, section("Data", "Sizes", "", sizeTable(r.Sizes)))
	}
	var records []predict.Record
	comparisons := r.comparisons()
	for _, c := range comparisons {
		page.Sections, records = append(page.Sections, report.Comparison(c.Comparison)), append(records, c.Records()...)
		show(c.Title, c.Summary())
		if scores := c.Recorded(evaluate.ScoresRecord); scores != nil {
			if err := r.writeScores(c.Title, scores); err != nil {
				return err
			}
		}
	}
	page.Sections = append(page.Sections, acrossDatasets(comparisons)...)
	metadata, err := provenance.Metadata(r.run, records)
	if err != nil {
		return err
	}
	text, err := json.Marshal(r.outline)
	if err != nil {
		return err
	}
	metadata[outlineKey] = string(text)
	for _, name := range resultFiles {
		if err := output.Write(filepath.Join(r.folder, name), resultTable(r.rows), metadata); err != nil {
			return err
		}
	}
	if err := page.WriteFolder(r.folder); err != nil {
		return err
	}
	r.env.Notef("wrote %s", filepath.Join(r.folder, reportFile))
	return unfinished(r.rows)
}

func (r *Results) writeScores(title string, scores interfaces.Table) error {
	if err := os.MkdirAll(filepath.Join(r.folder, evaluate.ScoresRecord), 0o777); err != nil {
		return err
	}
	return output.Write(filepath.Join(r.folder, evaluate.ScoresRecord, report.FileName(title)+".tsv"), scores, nil)
}

// caveats list the cells that are missing or outdated, and remove an earlier report's lists, which would be untrue.
func (r *Results) caveats() (sections []report.Section) {
	for _, name := range []string{"unfinished-cells.tsv", "unfinished-cells.tex", "outdated-cells.tsv", "outdated-cells.tex"} {
		_ = os.Remove(filepath.Join(r.folder, "tables", name))
	}
	if rows := where(r.rows, func(row row) bool { return !row.hasMetrics() }); len(rows) > 0 {
		sections = append(sections, section("Unfinished", "Cells", "These are missing from all means, tests and figures.", unfinishedTable(rows)))
	}
	if rows := where(r.rows, func(row row) bool { return row.status == outdated }); len(rows) > 0 {
		const why = "come from another version of their method or of ppilab, and are marked as outdated; `ppilab bench run` computes them again"
		r.env.Notef("%d of %d cells %s", len(rows), len(r.rows), why)
		sections = append(sections, section("Outdated", "Cells", "These "+why+".", append(cellTable(rows), interfaces.ColumnOf("made_by", rows, row.madeBy))))
	}
	return sections
}

func (r *Results) noteThreads() []string {
	threads := map[int]bool{}
	for _, row := range where(r.rows, row.hasMetrics) {
		threads[row.Threads] = true
	}
	if len(threads) < 2 {
		return nil
	}
	note := fmt.Sprintf("The cells ran on different numbers of threads, %v, so their seconds cannot be compared.", slices.Sorted(maps.Keys(threads)))
	r.env.Notef("%s", note)
	return []string{note}
}

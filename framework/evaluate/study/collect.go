package study

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const reportFile = "report.html"

var resultFiles = []string{"results.arrow", "results.tsv"}

// CheckFolder refuses, before any work is done, a folder that [Plan.Collect] must not write to.
func (p *Plan) CheckFolder() error {
	if err := p.makeFolders(""); err != nil {
		return err
	}
	inputs := []string{p.study.path}
	for _, d := range p.sources {
		for _, file := range d.Files {
			inputs = append(inputs, file.Path)
		}
	}
	for _, name := range append([]string{reportFile}, resultFiles...) {
		if err := output.CheckPlace(p.path(name), inputs); err != nil {
			return err
		}
	}
	return nil
}

// Collect writes the results and the report of the cells as they stand, and
// shows a summary of each comparison. If no cell has been run, an earlier report stays.
func (p *Plan) Collect(show func(title string, summary interfaces.Table)) error {
	if len(where(p.jobs, func(j *job) bool { return j.status() != pending })) == 0 {
		return nil
	}
	if err := p.CheckFolder(); err != nil {
		return err
	}
	page := report.Page{Title: p.study.title, Config: p.study.text, Run: p.provenance(p.specs(), p.sources), Notes: p.notes()}
	if unfinished := where(p.jobs, func(j *job) bool { return j.status() != done }); len(unfinished) > 0 {
		page.Sections = append(page.Sections, section("Unfinished", "Cells", "These are missing from all means, tests and figures.", unfinishedTable(unfinished)))
	} else {
		// An earlier report's list would now be untrue.
		_, _ = os.Remove(p.path("tables", "unfinished-cells.tsv")), os.Remove(p.path("tables", "unfinished-cells.tex"))
	}
	page.Sections = append(page.Sections, section("Data", "Sizes", "", datasetTable(p.jobs)))
	var records []predict.Record
	var ranks rankings
	for _, c := range p.study.comparisons {
		finished := where(p.jobs[c.cells[0].number-1:][:len(c.cells)], func(j *job) bool { return j.status() == done })
		if len(finished) == 0 {
			continue
		}
		sample := stats.Sample{Scheme: c.scheme}
		for _, j := range finished {
			sample.Outcomes, records = append(sample.Outcomes, j.outcome()), append(records, j.trial().Records...)
		}
		ranks.add(c, sample)
		page.Sections = append(page.Sections, c.section(finished, sample))
		show(c.title(), evaluate.Summary(resultTable(finished)))
	}
	page.Sections = append(page.Sections, ranks.sections()...)
	metadata, err := provenance.Metadata(page.Run, records)
	if err != nil {
		return err
	}
	for _, name := range resultFiles {
		if err := output.Write(p.path(name), resultTable(p.jobs), metadata); err != nil {
			return err
		}
	}
	if err := page.WriteFolder(p.setup.Folder); err != nil {
		return err
	}
	p.env().Notef("wrote %s", p.path(reportFile))
	return nil
}

// Err says how many cells failed or have not been run, and is nil if all are done.
func (p *Plan) Err() error {
	for _, s := range []status{failed, pending} {
		jobs := where(p.jobs, func(j *job) bool { return j.status() == s })
		switch {
		case len(jobs) == 0:
		case s == failed:
			return fmt.Errorf("%d of %d cells failed, and are tried again by the next run; the first is %s: %s", len(jobs), len(p.jobs), jobs[0].cell, jobs[0].result.Failure)
		default:
			return fmt.Errorf("%d of %d cells have not been run with these files, plugins and settings; the first is %s", len(jobs), len(p.jobs), jobs[0].cell)
		}
	}
	return nil
}

// specs returns each distinct method, under the config's name for it.
func (p *Plan) specs() (specs []*catalog.Spec) {
	seen, named := map[*catalog.Spec]bool{}, map[[2]string]bool{}
	for _, j := range p.jobs {
		if seen[j.spec] {
			continue
		}
		seen[j.spec] = true
		if identity := [2]string{j.variant.name, j.spec.Key()}; !named[identity] {
			spec := j.spec.Portable()
			spec.Name, named[identity] = j.variant.name, true
			specs = append(specs, spec)
		}
	}
	return specs
}

func (p *Plan) provenance(specs []*catalog.Spec, sources []*data) provenance.Run {
	run := provenance.Run{Version: provenance.Version, Command: "ppilab bench run", Seed: p.setup.Run.Seed, Methods: specs, Options: map[string]string{}}
	for _, d := range sources {
		for _, file := range d.Files {
			if !slices.Contains(run.Inputs, provenance.Input(file)) {
				run.Inputs = append(run.Inputs, provenance.Input(file))
			}
		}
	}
	return run
}

// notes tell what the files held, and whether the times can be compared.
func (p *Plan) notes() (notes []string) {
	threads := map[int]bool{}
	for _, j := range p.jobs {
		if j.status() == done {
			threads[j.result.Threads] = true
		}
	}
	if len(threads) > 1 {
		notes = append(notes, fmt.Sprintf("The cells ran on different numbers of threads, %v, so their seconds cannot be compared.", slices.Sorted(maps.Keys(threads))))
		p.env().Notef("%s", notes[0])
	}
	return append(notes, p.fileNotes...)
}

package study

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/model"
	"github.com/ppilab/ppilab/interfaces"
)

// A Setup is what a study needs beside its config.
type Setup struct {
	// Folder is empty for an [Evaluation].
	Folder string
	// Host serves the study's plugins. For a folder it must identify their code,
	// and may be closed after planning, since each cell starts them afresh.
	Host *host.Host
	Run  assemble.Run
	// Settings beat the config's own, but not those of one method.
	Settings []string
	Listener assemble.Listener
	// Cell, unless 0, is the number of the only cell to plan, so that a job reads only its own files.
	Cell int
}

func (s Setup) env() interfaces.Env { return s.Run.Env("", s.Listener) }

// A Plan is cells that are ready to run, and what the folder holds of them.
type Plan struct {
	setup   Setup
	study   *Study
	sources []*input.Loaded
	jobs    []*job
	// fileNotes tell what the sources held.
	fileNotes []string
}

func (p *Plan) env() interfaces.Env { return p.setup.env() }

// A job is a cell with its data and plugins.
type job struct {
	*cell
	bench *benchmark
	*resolved
	*slot
}

// resolved is a variant on one benchmark: a spec for each of its distinct points, or another tool's results.
type resolved struct {
	specs     []*catalog.Spec
	labels    []string
	predicted *evaluate.Predicted
	model     *model.Model
}

// A slot is the place of a result, which cells that compute the same share.
type slot struct {
	key    string
	result *result // nil while there is none
	// older stands in until then: the same cell, by another version of its method.
	older *stored
}

type status string

const (
	pending  status = "pending"
	failed   status = "failed"
	outdated status = "outdated"
	done     status = "done"
)

func (s *slot) status() status {
	switch {
	case s.result == nil && s.older != nil:
		return outdated
	case s.result == nil:
		return pending
	case s.result.Failure != "":
		return failed
	default:
		return done
	}
}

// Plan reads the files, resolves the methods, and refuses all that a cell would refuse.
func (s *Study) Plan(ctx context.Context, setup Setup) (*Plan, error) {
	cells := s.cells
	if setup.Cell < 0 || setup.Cell > len(cells) {
		return nil, interfaces.Invalidf("%s has the cells 1 to %d, and no cell %d", s.path, len(cells), setup.Cell)
	} else if setup.Cell > 0 {
		cells = cells[setup.Cell-1 : setup.Cell]
	}
	if setup.Settings = slices.Concat(s.settings, setup.Settings); setup.Folder != "" {
		setup.Run.CacheDir = filepath.Join(setup.Folder, cacheFolder)
	}
	p := newPlanner(&Plan{setup: setup, study: s})
	// A mistake in a method is refused before any file is read.
	for _, step := range []func(context.Context, *cell) error{p.checkMethod, p.add} {
		for _, c := range cells {
			if err := step(ctx, c); err != nil {
				return nil, s.at(s.path+": "+c.title(), err)
			}
		}
	}
	if setup.Cell == 0 {
		if err := p.checkSettings(); err != nil {
			return nil, s.at(s.path, err)
		}
		p.noteUnread()
	}
	if setup.Folder == "" {
		return p.Plan, nil
	}
	return p.Plan, p.findResults(ctx)
}

func readBy(jobs []*job) (reads []interfaces.Input) {
	for _, j := range jobs {
		for _, spec := range j.specs {
			reads = append(reads, spec.Reads...)
		}
	}
	return interfaces.SortInputs(reads)
}

// entrant returns the job's variant as the host serves its specs.
func (p *Plan) entrant(j *job, plugins *host.Host, specs []*catalog.Spec) evaluate.Entrant {
	e := evaluate.Entrant{Name: j.variant.name, Choose: j.variant.choose, Predicted: j.predicted}
	for i, spec := range specs {
		listen := func(event assemble.Event) { p.setup.Listener.Tell(event.Below(spec.Name)) }
		method := predict.Method{Spec: spec, Builder: plugins.Builder(), Run: p.setup.Run, Listener: listen, Model: j.model, Calibrates: j.Calibrate}
		e.Points = append(e.Points, evaluate.Point{Method: method, Label: j.labels[i]})
	}
	return e
}

func portable(specs []*catalog.Spec) (copies []*catalog.Spec) {
	for _, spec := range specs {
		copies = append(copies, spec.Portable())
	}
	return copies
}

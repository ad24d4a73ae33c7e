package study

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// A Setup is what a study needs beside its config.
type Setup struct {
	Folder string
	Host   host.Options
	Run    assemble.Run
	// Settings beat the config's own, but not those of one method.
	Settings []string
	Listener assemble.Listener
	// Cell, unless 0, is the number of the only cell to plan, so that a job reads only its own files.
	Cell int
}

// A Plan is cells that are ready to run, and what the folder holds of them.
type Plan struct {
	setup   Setup
	study   *Study
	host    *host.Host // closed; it only knows how to start plugins afresh
	sources []*data
	jobs    []*job
	// fileNotes tell what the sources held.
	fileNotes []string
}

func (p *Plan) env() interfaces.Env { return p.setup.Run.Env("", p.setup.Listener) }

// A job is a cell with its data and plugins.
type job struct {
	*cell
	data *data
	spec *catalog.Spec
	*slot
}

// A slot is the place of a result, which cells that compute the same share.
type slot struct {
	key    string
	result *result // nil while there is none
}

type status string

const (
	pending status = "pending"
	failed  status = "failed"
	done    status = "done"
)

func (s *slot) status() status {
	switch {
	case s.result == nil:
		return pending
	case s.result.Failure != "":
		return failed
	default:
		return done
	}
}

func where(jobs []*job, keep func(*job) bool) []*job {
	return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return !keep(j) })
}

// Plan reads the files, resolves the methods, and refuses all that a cell would refuse.
func (s *Study) Plan(ctx context.Context, setup Setup) (*Plan, error) {
	cells := s.cells
	if setup.Cell < 0 || setup.Cell > len(cells) {
		return nil, interfaces.Invalidf("%s has the cells 1 to %d, and no cell %d", s.path, len(cells), setup.Cell)
	} else if setup.Cell > 0 {
		cells = cells[setup.Cell-1 : setup.Cell]
	}
	setup.Host.Plugins, setup.Host.Identify = slices.Concat(s.plugins, setup.Host.Plugins), true
	setup.Settings, setup.Run.CacheDir = slices.Concat(s.settings, setup.Settings), filepath.Join(setup.Folder, cacheFolder)
	plugins, err := host.Start(ctx, setup.Host)
	if err != nil {
		return nil, err
	}
	defer plugins.Close()
	p := planner{
		Plan:   &Plan{setup: setup, study: s, host: plugins},
		loaded: map[string]*data{}, data: map[*comparison]*data{}, slots: map[string]*slot{},
		resolvers: map[*variant]*catalog.Resolver{}, resolved: map[resolution]resolved{},
	}
	for _, c := range cells {
		if err := p.add(ctx, c); err != nil {
			return nil, plugins.Explain(fmt.Errorf("%s: %s: %w", s.path, c.title(), err))
		}
	}
	if setup.Cell == 0 {
		if err := p.checkSettings(); err != nil {
			return nil, interfaces.Invalidf("%s: %w", s.path, err)
		}
		p.noteUnread()
	}
	slots := slices.Collect(maps.Values(p.slots))
	return p.Plan, p.env().Parallel(ctx, len(slots), func(_, i int) error {
		slots[i].result = p.read(slots[i].key)
		return nil
	})
}

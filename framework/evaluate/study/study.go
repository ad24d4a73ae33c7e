// Package study runs a benchmark that one config file describes.
//
// [Read] lays the config out as cells: one method, on one split of one data set,
// in one repeat. [Study.Plan] gives each cell a key, from all that determines its
// result. [Plan.Run] computes the cells whose key has no file in the study's
// folder, and [Results.Write] turns the files into tables and a report. The folder
// is the only state, so any number of processes may run, die and resume on it.
//
// An [Evaluation] is a study of one experiment that keeps nothing: [Plan.Compare] runs it.
package study

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// maxCells is days of work at ten seconds a cell; their results fit in 3 GB.
const maxCells = 100_000

// A Study is a config, laid out as cells.
type Study struct {
	// Seed is nil if the config gives none.
	Seed *uint64
	// Plugins are the files that the host must serve beside the user's.
	Plugins []string

	path, title, text string
	timeout           time.Duration
	settings          []string
	comparisons       []*comparison
	cells             []*cell
	// single marks an [Evaluation], whose messages name flags and no config.
	single bool
}

// A comparison is the cells that share a leaderboard.
type comparison struct {
	evaluate.Design
	experiment, dataset string
	baseline            string
	repeats             int
	readsBLAST          bool
}

func (c *comparison) split() string { return cmp.Or(c.Split, evaluate.DefaultSplit) }

func (c *comparison) title() string { return titleOf(c.experiment, c.dataset, c.split()) }

func titleOf(experiment, dataset, split string) string {
	return fmt.Sprintf("%s: %s, %s", experiment, dataset, split)
}

type cell struct {
	*comparison
	variant        *variant
	number, repeat int // both from 1
}

func (c *cell) String() string { return describe(c.number, c.title(), c.variant.name, c.repeat) }

func describe(number int, title, method string, repeat int) string {
	return fmt.Sprintf("cell %d (%s, %s, repeat %d)", number, title, method, repeat)
}

// Read reads a config, and checks all that can be told without its files and plugins.
func Read(path string) (*Study, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, interfaces.Invalidf("the study's config cannot be read: %w", err)
	}
	s := &Study{path: path, text: string(text)}
	f, err := decode(text, path)
	if err == nil {
		err = f.locate(filepath.Dir(path))
	}
	if err == nil {
		err = s.layOut(f)
	}
	if err != nil {
		return nil, interfaces.Invalidf("%s: %w", path, err)
	}
	return s, nil
}

func (s *Study) layOut(f file) (err error) {
	s.title, s.Seed, s.Plugins, s.settings = cmp.Or(f.Title, filepath.Base(s.path)), f.Seed, f.Plugins, config.Assignments(f.Set)
	if s.timeout, err = time.ParseDuration(cmp.Or(f.Timeout, "0")); err != nil || s.timeout < 0 {
		return fmt.Errorf("timeout is a time with its unit, such as 90s or 2h, not %q", f.Timeout)
	}
	if err := nameDatasets(f.Datasets); err != nil {
		return err
	}
	for i, e := range slices.Concat(f.Links, f.Complexes) {
		job := predict.FindLinks
		if i >= len(f.Links) {
			job = predict.FindComplexes
		}
		e.Name, e.Repeats = cmp.Or(e.Name, string(job)), cmp.Or(e.Repeats, f.Repeats)
		if err := s.addExperiment(e, job, f.Datasets); err != nil {
			return s.at(e.Name, err)
		}
	}
	if len(s.cells) == 0 {
		return errors.New("there is nothing to run; list methods under links or complexes")
	}
	if title := repeated(s.comparisons, (*comparison).title); title != "" {
		return fmt.Errorf("%q comes twice; list each data set and split once, and give each experiment its own name", title)
	}
	return nil
}

// at says where in the config a mistake is.
func (s *Study) at(place string, err error) error {
	if s.single || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", place, err)
}

func nameDatasets(datasets []dataset) error {
	if len(datasets) == 0 {
		return errors.New("list at least one entry under datasets, with a name and a network")
	}
	for i := range datasets {
		d := &datasets[i]
		if !d.HasProteins() {
			return fmt.Errorf("data set %d needs a network", i+1)
		}
		d.Name = cmp.Or(d.Name, filepath.Base(d.Paths()[0]))
	}
	if name := repeated(datasets, func(d dataset) string { return d.Name }); name != "" {
		return fmt.Errorf("two data sets are called %q; give each its own name", name)
	}
	return nil
}

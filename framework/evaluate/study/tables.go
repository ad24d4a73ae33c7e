package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/interfaces"
)

// A row is a cell as a report knows it, with no need of its files or plugins.
type row struct {
	experiment, dataset, split, predictor string
	number, repeat                        int
	status                                status
	stored                                // whose result is nil while the cell is pending
}

func (r row) title() string { return titleOf(r.experiment, r.dataset, r.split) }

func (r row) hasMetrics() bool { return r.status == done || r.status == outdated }

// trial gives the result the names of the config. An outdated one has a name of its own, so that no mean mixes versions.
func (r row) trial() evaluate.Trial {
	switch r.status {
	case done:
		return r.result.trial().Called(r.predictor, r.repeat)
	case outdated:
		return r.result.trial().Called(r.predictor+outdatedMark, r.repeat)
	}
	return evaluate.Trial{}
}

const outdatedMark = " (outdated)"

// madeBy names the versions that gave the result.
func (r row) madeBy() string {
	if r.result == nil {
		return ""
	}
	var versions []string
	for _, method := range r.made.Methods {
		for _, part := range method.All() {
			if version := part.Plugin + " " + part.Version; !slices.Contains(versions, version) {
				versions = append(versions, version)
			}
		}
	}
	return strings.Join(append(versions, "ppilab "+r.made.Version), ", ")
}

func (p *Plan) rows() []row {
	rows := make([]row, len(p.jobs))
	for i, j := range p.jobs {
		rows[i] = row{j.experiment, j.dataset, j.split(), j.variant.name, j.number, j.repeat, j.status(), stored{j.key, j.result}}
		if j.status() == outdated {
			rows[i].stored = *j.older
		}
	}
	return rows
}

// Cells has a row for each cell, with its status: done, outdated, failed or pending.
func (p *Plan) Cells() interfaces.Table {
	return append(cellTable(p.rows()), interfaces.ColumnOf("key", p.jobs, func(j *job) string { return j.key }))
}

func cellTable(rows []row) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("cell", rows, func(r row) int64 { return int64(r.number) }),
		interfaces.ColumnOf("experiment", rows, func(r row) string { return r.experiment }),
		interfaces.ColumnOf("dataset", rows, func(r row) string { return r.dataset }),
		interfaces.ColumnOf("split", rows, func(r row) string { return r.split }),
		interfaces.ColumnOf("predictor", rows, func(r row) string { return r.predictor }),
		interfaces.ColumnOf("repeat", rows, func(r row) int64 { return int64(r.repeat) }),
		interfaces.ColumnOf("status", rows, func(r row) string { return string(r.status) }),
	}
}

// resultTable adds the metrics, and where they came from.
func resultTable(rows []row) interfaces.Table {
	trials := make([]evaluate.Trial, len(rows))
	for i, r := range rows {
		trials[i] = r.trial()
	}
	return append(slices.Concat(cellTable(rows), evaluate.MetricColumns(trials)),
		interfaces.ColumnOf("negatives", trials, func(t evaluate.Trial) string { return evaluate.Comparison{Trials: []evaluate.Trial{t}}.Negatives() }),
		interfaces.ColumnOf("made_by", rows, row.madeBy),
		interfaces.ColumnOf("key", rows, func(r row) string { return r.key }))
}

func unfinishedTable(rows []row) interfaces.Table {
	return append(cellTable(rows), interfaces.ColumnOf("reason", rows, func(r row) string {
		if r.result == nil {
			return "it has not been run"
		}
		return r.Failure
	}))
}

// unfinished says how many cells failed or have not been run, and is nil if all have metrics.
func unfinished(rows []row) error {
	first := func(r row) string { return describe(r.number, r.title(), r.predictor, r.repeat) }
	if some := where(rows, func(r row) bool { return r.status == failed }); len(some) > 0 {
		return fmt.Errorf("%d of %d cells failed, and are tried again by the next run; the first is %s: %s", len(some), len(rows), first(some[0]), some[0].Failure)
	}
	if some := where(rows, func(r row) bool { return r.status == pending }); len(some) > 0 {
		return fmt.Errorf("%d of %d cells have not been run with these files, plugins and settings; the first is %s", len(some), len(rows), first(some[0]))
	}
	return nil
}

// Err says how many cells failed or have not been run, and is nil if none has.
func (p *Plan) Err() error { return unfinished(p.rows()) }

// A size describes a data set.
type size struct {
	Dataset                           string
	Proteins, Interactions, Complexes int64
}

// sizes takes each data set's from the first of its jobs that read known complexes, if any did.
func (p *Plan) sizes() (sizes []size) {
	for _, j := range p.jobs {
		data := j.bench.Dataset
		own := size{j.dataset, int64(len(data.Proteins)), int64(data.Network.EdgeCount()), int64(len(data.Complexes))}
		if at := slices.IndexFunc(sizes, func(s size) bool { return s.Dataset == j.dataset }); at < 0 {
			sizes = append(sizes, own)
		} else if sizes[at].Complexes == 0 {
			sizes[at] = own
		}
	}
	return sizes
}

func sizeTable(sizes []size) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("dataset", sizes, func(s size) string { return s.Dataset }),
		interfaces.ColumnOf("proteins", sizes, func(s size) int64 { return s.Proteins }),
		interfaces.ColumnOf("interactions", sizes, func(s size) int64 { return s.Interactions }),
		interfaces.ColumnOf("known_complexes", sizes, func(s size) int64 { return s.Complexes }),
	}
}

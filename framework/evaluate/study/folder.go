package study

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// Open returns the results that a folder was last collected with. It needs neither
// the config nor the data, and the host, which may be nil, only tells which versions are current.
func Open(ctx context.Context, env interfaces.Env, folder string, plugins *host.Host) (*Results, error) {
	path := filepath.Join(folder, indexFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, interfaces.Invalidf("%s holds no collected study: %w; name the study's config too", folder, err)
	}
	r := &Results{folder: folder, env: env}
	index, metadata, err := arrowio.Read(content)
	if err == nil {
		r.run, err = provenance.OfMetadata(metadata)
	}
	if text, has := metadata[outlineKey]; err == nil && has {
		err = json.Unmarshal([]byte(text), &r.outline)
	} else if err == nil {
		r.outline = firstOutline(folder)
	}
	if r.rows = rowsOf(index); err != nil || r.rows == nil {
		return nil, interfaces.Invalidf("%s is damaged; name the study's config too, and it is made again from the cells", path)
	}
	cells, err := readCells(ctx, r.env, folder, storedKeys(folder))
	byKey, byMetrics := map[string]stored{}, map[string]stored{}
	for _, cell := range cells {
		byKey[cell.key], byMetrics[metricsOf(evaluate.MetricColumns([]evaluate.Trial{cell.trial()}), 0)] = cell, cell
	}
	for i := range r.rows {
		row := &r.rows[i]
		cell, found := byKey[row.key]
		// The first release's index has no keys, but no two cells took the same seconds.
		if row.key == "" && row.status == done {
			cell, found = byMetrics[metricsOf(index, i)]
		}
		if found {
			row.stored = cell
		}
		row.updateStatus(plugins)
	}
	return r, err
}

// HasConfig reports whether the results are those of the study as it is written now.
func (r *Results) HasConfig(s *Study) bool {
	return strings.TrimSpace(r.Config) == strings.TrimSpace(s.text)
}

// Predates reports whether an earlier release made the results from the plan's very config and
// files. What it has no cells for is then no change of the user's, but one of ppilab's defaults.
func (r *Results) Predates(p *Plan) bool {
	now := p.provenance(nil, p.sources...)
	return r.HasConfig(p.study) && r.run.Seed == now.Seed && len(p.setup.Settings) == len(p.study.settings) &&
		all(r.rows, func(row row) bool { return row.result != nil && row.Revision < revision }) && sameFiles(r.run, now)
}

// rowsOf undoes [resultTable], or returns nil.
func rowsOf(index interfaces.Table) []row {
	rows := make([]row, index.Len())
	for name, set := range map[string]func(*row, string){
		"experiment": func(r *row, text string) { r.experiment = text }, "dataset": func(r *row, text string) { r.dataset = text },
		"split": func(r *row, text string) { r.split = text }, "predictor": func(r *row, text string) { r.predictor = text },
		"status": func(r *row, text string) { r.status = status(text) }, "key": func(r *row, text string) { r.key = text },
	} {
		texts, found := index.Values(name).([]string)
		if !found && name != "key" {
			return nil
		}
		for i, text := range texts {
			set(&rows[i], text)
		}
	}
	repeats, found := index.Values("repeat").([]int64)
	if !found {
		return nil
	}
	for i := range rows {
		rows[i].number, rows[i].repeat = i+1, int(repeats[i])
	}
	return rows
}

// updateStatus sets the status by the cell's file, and by the versions of the plugins that are at hand.
func (r *row) updateStatus(plugins *host.Host) {
	switch {
	case r.result == nil:
		r.status = pending
		return
	case r.Failure != "":
		r.status = failed
		return
	// The first release took what two releases share out of training.
	case r.Revision == 0 && r.Split.LeftOut.Overlap > 0:
		r.status = outdated
	case r.status != outdated:
		r.status = done
	}
	if plugins == nil {
		return
	}
	for _, method := range r.made.Methods {
		for _, part := range method.All() {
			if now, known := plugins.Catalog.Description(part.Plugin); known && part.Version != now.Version && !strings.HasPrefix(part.Version, now.Version+"+") {
				r.status = outdated
			}
		}
	}
}

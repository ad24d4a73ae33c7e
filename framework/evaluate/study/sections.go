package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/interfaces"
)

// A placed comparison knows its experiment and data set.
type placed struct {
	evaluate.Comparison
	experiment, dataset string
}

// comparisons returns those that have a cell with metrics.
func (r *Results) comparisons() (all []placed) {
	for _, row := range where(r.rows, row.hasMetrics) {
		if len(all) == 0 || all[len(all)-1].Title != row.title() {
			all = append(all, placed{evaluate.Comparison{Title: row.title(), Split: row.split}, row.experiment, row.dataset})
		}
		last := &all[len(all)-1]
		last.Trials = append(last.Trials, row.trial())
	}
	for i, c := range all {
		names, otherwise := c.Predictors(), evaluate.LinkBaseline
		if !c.OfLinks() {
			otherwise = names[0]
		}
		baseline := cmp.Or(r.Baselines[c.Title], otherwise)
		if !slices.Contains(names, baseline) && slices.Contains(names, baseline+outdatedMark) {
			baseline += outdatedMark
		}
		all[i].Baseline = baseline
	}
	return all
}

// acrossDatasets sets side by side the comparisons that differ only in their data set.
func acrossDatasets(comparisons []placed) (sections []report.Section) {
	var titles []string
	alike := map[string][]placed{}
	for _, c := range comparisons {
		title := fmt.Sprintf("%s: across data sets, %s", c.experiment, c.Split)
		if c.OfLinks() && c.Negatives() != evaluate.AllPairs {
			title += ", against " + c.Negatives()
		}
		if alike[title] = append(alike[title], c); len(alike[title]) == 2 {
			titles = append(titles, title)
		}
	}
	for _, title := range titles {
		var names []string
		var samples []stats.Sample
		for _, c := range alike[title] {
			names, samples = append(names, c.dataset), append(samples, c.Sample())
		}
		first, second, against := alike[title][0], "f", ""
		if first.OfLinks() {
			second, against = "auroc", ", against "+first.Negatives()
		}
		s := report.Section{Title: title}
		for _, metric := range []string{first.Quality(), second} {
			s.Tables = append(s.Tables, report.ByDataset(metric+" by data set", "Means over the repeats"+against+". The best is bold.", stats.ByDataset(names, samples, metric)))
		}
		caption := fmt.Sprintf("Over %d data sets; 1 is best. A method that lacks a result on one of them is not ranked.", len(samples))
		s.Tables = append(s.Tables, report.NewTable("Mean ranks", caption, stats.MeanRanks(samples)))
		sections = append(sections, s)
	}
	return sections
}

func section(title, table, caption string, data interfaces.Table) report.Section {
	return report.Section{Title: title, Tables: []report.Table{report.NewTable(table, caption, data)}}
}

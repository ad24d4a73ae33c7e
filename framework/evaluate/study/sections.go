package study

import (
	"fmt"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

func (c *comparison) section(finished []*job, sample stats.Sample) report.Section {
	shown := report.Comparison{Title: c.title(), Leaderboard: sample.Leaderboard(), Differences: sample.Differences(c.baseline)}
	if c.job == predict.FindComplexes {
		for _, j := range finished {
			shown.Complexes = append(shown.Complexes, evaluate.ComplexTrial{Trial: j.trial()})
		}
		return shown.Section()
	}
	for _, j := range finished {
		curves := metrics.LinkScores{Curves: metrics.Curves{Curve: j.result.curve, PrecisionAt: j.result.PrecisionAt, Reconnection: j.result.Reconnection}}
		shown.Links = append(shown.Links, evaluate.LinkTrial{Trial: j.trial(), Scores: []metrics.LinkScores{curves}})
	}
	section := shown.Section()
	section.Tables = append(section.Tables, report.NewTable("Splits",
		"The interactions of each repeat, the components of its training network, and what was kept out.", splitTable(finished)))
	return section
}

// trial gives a finished job's result the names of the config.
func (j *job) trial() evaluate.Trial {
	var seconds float64
	for _, measure := range j.result.measures {
		if measure.Metric == "seconds" {
			seconds = measure.Value
		}
	}
	return evaluate.NewTrial(j.variant.name, j.repeat, seconds, j.result.records)
}

// rankings gathers the samples that differ only in their data set.
type rankings struct {
	titles  []string
	samples map[string][]stats.Sample
}

func (r *rankings) add(c *comparison, sample stats.Sample) {
	if r.samples == nil {
		r.samples = map[string][]stats.Sample{}
	}
	title := fmt.Sprintf("%s: across data sets, %s", c.experiment, c.split)
	if r.samples[title] = append(r.samples[title], sample); len(r.samples[title]) == 2 {
		r.titles = append(r.titles, title)
	}
}

func (r *rankings) sections() (sections []report.Section) {
	for _, title := range r.titles {
		caption := fmt.Sprintf("Over %d data sets; 1 is best. A method that lacks a result on one of them is not ranked.", len(r.samples[title]))
		sections = append(sections, section(title, "Mean ranks", caption, stats.MeanRanks(r.samples[title])))
	}
	return sections
}

func section(title, table, caption string, data interfaces.Table) report.Section {
	return report.Section{Title: title, Tables: []report.Table{report.NewTable(table, caption, data)}}
}

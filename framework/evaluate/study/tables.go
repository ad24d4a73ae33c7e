package study

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/interfaces"
)

// Cells has a row for each cell, with its status: done, failed or pending.
func (p *Plan) Cells() interfaces.Table {
	return append(cellTable(p.jobs), interfaces.ColumnOf("key", p.jobs, func(j *job) string { return j.key }))
}

func cellTable(jobs []*job) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("cell", jobs, func(j *job) int64 { return int64(j.number) }),
		interfaces.ColumnOf("experiment", jobs, func(j *job) string { return j.experiment }),
		interfaces.ColumnOf("dataset", jobs, func(j *job) string { return j.dataset.Name }),
		interfaces.ColumnOf("split", jobs, func(j *job) string { return j.split }),
		interfaces.ColumnOf("predictor", jobs, func(j *job) string { return j.variant.name }),
		interfaces.ColumnOf("repeat", jobs, func(j *job) int64 { return int64(j.repeat) }),
		interfaces.ColumnOf("status", jobs, func(j *job) string { return string(j.status()) }),
	}
}

// resultTable adds a column for each metric that any of the cells has.
func resultTable(jobs []*job) interfaces.Table {
	table := cellTable(jobs)
	for row, j := range jobs {
		for _, measure := range j.outcome().Measures {
			if table.Values(measure.Metric) == nil {
				table = append(table, interfaces.Column{Name: measure.Metric, Values: slices.Repeat([]float64{math.NaN()}, len(jobs))})
			}
			table.Values(measure.Metric).([]float64)[row] = measure.Value
		}
	}
	return table
}

func (j *job) outcome() stats.Outcome {
	outcome := stats.Outcome{Predictor: j.variant.name, Repeat: j.repeat}
	if j.result != nil {
		outcome.Measures = j.result.measures
	}
	return outcome
}

func unfinishedTable(jobs []*job) interfaces.Table {
	return append(cellTable(jobs), interfaces.ColumnOf("reason", jobs, func(j *job) string {
		if j.result == nil {
			return "it has not been run"
		}
		return j.result.Failure
	}))
}

// datasetTable has a row for each data set, from the first of its jobs that read known complexes, if any did.
func datasetTable(jobs []*job) interfaces.Table {
	var rows []*job
	for _, j := range jobs {
		if at := slices.IndexFunc(rows, func(row *job) bool { return row.dataset.Name == j.dataset.Name }); at < 0 {
			rows = append(rows, j)
		} else if !rows[at].data.Dataset.Has(interfaces.Known) {
			rows[at] = j
		}
	}
	return interfaces.Table{
		interfaces.ColumnOf("dataset", rows, func(j *job) string { return j.dataset.Name }),
		interfaces.ColumnOf("proteins", rows, func(j *job) int64 { return int64(len(j.data.Dataset.Proteins)) }),
		interfaces.ColumnOf("interactions", rows, func(j *job) int64 { return int64(j.data.Dataset.Network.EdgeCount()) }),
		interfaces.ColumnOf("known_complexes", rows, func(j *job) int64 { return int64(len(j.data.Dataset.Complexes)) }),
	}
}

// splitTable has a row for each repeat among the finished jobs of one comparison of links.
func splitTable(finished []*job) interfaces.Table {
	rows := slices.CompactFunc(slices.Clone(finished), func(a, b *job) bool { return a.repeat == b.repeat })
	count := func(name string, of func(splitCounts) int) interfaces.Column {
		return interfaces.ColumnOf(name, rows, func(j *job) int64 { return int64(of(j.result.Split)) })
	}
	return interfaces.Table{
		interfaces.ColumnOf("repeat", rows, func(j *job) int64 { return int64(j.repeat) }),
		count("training", func(s splitCounts) int { return s.Train }),
		count("test", func(s splitCounts) int { return s.Test }),
		count("components", func(s splitCounts) int { return s.Components }),
		count("smallest", func(s splitCounts) int { return s.Smallest }),
		interfaces.ColumnOf("mean_size", rows, func(j *job) float64 { return float64(j.result.Split.Proteins) / float64(j.result.Split.Components) }),
		count("largest", func(s splitCounts) int { return s.Largest }),
		count("proteins_left_out", func(s splitCounts) int { return s.LeftOut.Proteins }),
		count("test_left_out", func(s splitCounts) int { return s.LeftOut.Edges }),
		count("training_dropped", func(s splitCounts) int { return s.LeftOut.Overlap }),
	}
}

package evaluate

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// LinkQuality is the main metric of links.
const LinkQuality = "auprc"

// A Comparison is the trials of several entrants on one benchmark. It has at least one.
type Comparison struct {
	Title string
	// Split is the scheme or protocol, as in [Design].
	Split    string
	Baseline string
	Trials   []Trial
}

// OfLinks reports whether it is of links, and not of complexes.
func (c Comparison) OfLinks() bool { return c.Trials[0].Split.Test > 0 }

// Negatives names what the test interactions were ranked against, and is empty for complexes.
func (c Comparison) Negatives() string {
	if !c.OfLinks() {
		return ""
	}
	return cmp.Or(c.Trials[0].Negatives, AllPairs)
}

// Quality returns the metric by which the entrants are put in order.
func (c Comparison) Quality() string {
	if c.OfLinks() {
		return LinkQuality
	}
	return "f_matched"
}

// Predictors returns the entrants' names, in the order of their first trials.
func (c Comparison) Predictors() (names []string) {
	seen := map[string]bool{}
	for _, trial := range c.Trials {
		if !seen[trial.Predictor] {
			seen[trial.Predictor], names = true, append(names, trial.Predictor)
		}
	}
	return names
}

// Sample returns what the statistics need.
func (c Comparison) Sample() stats.Sample {
	scheme, _ := split.Parse(c.Split)
	sample := stats.Sample{TestOverTrain: scheme.TestOverTrain()}
	for _, trial := range c.Trials {
		sample.Outcomes = append(sample.Outcomes, stats.Outcome{Predictor: trial.Predictor, Repeat: trial.Repeat, Measures: trial.Measures})
	}
	return sample
}

// Leaderboard is [stats.Sample.Leaderboard].
func (c Comparison) Leaderboard() interfaces.Table { return c.named(c.Sample().Leaderboard()) }

// Differences is [stats.Sample.Differences] from the baseline.
func (c Comparison) Differences() interfaces.Table {
	return c.named(c.Sample().Differences(c.Baseline))
}

// Lead is [stats.Sample.Lead] by the main metric.
func (c Comparison) Lead() interfaces.Table { return c.named(c.Sample().Lead(c.Quality())) }

// named adds the column negatives to a table of links, so that unlike figures are never taken for like ones.
func (c Comparison) named(table interfaces.Table) interfaces.Table {
	if !c.OfLinks() || table == nil {
		return table
	}
	return append(table, interfaces.Column{Name: "negatives", Values: slices.Repeat([]string{c.Negatives()}, table.Len())})
}

// Table has a row for each trial.
func (c Comparison) Table() interfaces.Table {
	table := append(trialColumns(c.Trials), MetricColumns(c.Trials)...)
	if c.OfLinks() {
		table = append(table,
			interfaces.ColumnOf("test_edges", c.Trials, func(t Trial) int64 { return int64(t.Split.Test) }),
			interfaces.ColumnOf("candidates", c.Trials, func(t Trial) int64 { return t.Split.Candidates }))
	}
	return c.named(table)
}

func trialColumns(trials []Trial) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("predictor", trials, func(t Trial) string { return t.Predictor }),
		interfaces.ColumnOf("repeat", trials, func(t Trial) int64 { return int64(t.Repeat) }),
	}
}

// MetricColumns has a column for each metric that any of the trials has.
func MetricColumns(trials []Trial) (table interfaces.Table) {
	for row, trial := range trials {
		for _, measure := range trial.Measures {
			if table.Values(measure.Metric) == nil {
				table = append(table, interfaces.Column{Name: measure.Metric, Values: slices.Repeat([]float64{math.NaN()}, len(trials))})
			}
			table.Values(measure.Metric).([]float64)[row] = measure.Value
		}
	}
	return table
}

// Records returns the tables that were recorded in the trials, but for the long ones of scores.
func (c Comparison) Records() (records []predict.Record) {
	for _, trial := range c.Trials {
		records = append(records, trial.Records...)
	}
	return slices.DeleteFunc(records, func(r predict.Record) bool { return r.Plugin == "" && r.Name == ScoresRecord })
}

// Recorded stacks one of the host's own records, such as [ScoresRecord], over the trials.
func (c Comparison) Recorded(name string) interfaces.Table {
	return c.named(c.stacked(func(t Trial) interfaces.Table {
		if i := slices.IndexFunc(t.Records, func(r predict.Record) bool { return r.Plugin == "" && r.Name == name }); i >= 0 {
			return t.Records[i].Table
		}
		return nil
	}))
}

// Choices has the point that each grid chose in each repeat, with its score on the validation set.
func (c Comparison) Choices() interfaces.Table {
	all := c.Recorded(ChoiceRecord)
	var rows []int
	chosen, _ := all.Values("chosen").([]bool)
	for row, is := range chosen {
		if is {
			rows = append(rows, row)
		}
	}
	return slices.DeleteFunc(all.Take(rows), func(column interfaces.Column) bool { return column.Name == "chosen" })
}

// Reconnection has each trial's reconnection curve.
func (c Comparison) Reconnection() interfaces.Table {
	return c.stacked(func(t Trial) interfaces.Table {
		return interfaces.Table{
			interfaces.ColumnOf("share", t.Reconnection, func(p metrics.ReconnectionPoint) float64 { return p.Share }),
			interfaces.ColumnOf("components", t.Reconnection, func(p metrics.ReconnectionPoint) int64 { return int64(p.Components) }),
		}
	})
}

// Reliability has, for each calibrated predictor and each stretch of its ranking,
// the mean probability and the share of test interactions over the repeats.
func (c Comparison) Reliability() interfaces.Table {
	var predictors []string
	var points []metrics.ReliabilityPoint
	for _, predictor := range c.Predictors() {
		first := len(points)
		for _, trial := range c.Trials {
			for i := 0; trial.Predictor == predictor && i < len(trial.Reliability); i++ {
				if first+i == len(points) {
					predictors, points = append(predictors, predictor), append(points, metrics.ReliabilityPoint{})
				}
				sum, p := &points[first+i], trial.Reliability[i]
				sum.Pairs, sum.Predicted, sum.Observed = sum.Pairs+p.Pairs, sum.Predicted+p.Pairs*p.Predicted, sum.Observed+p.Pairs*p.Observed
			}
		}
	}
	return interfaces.Table{
		{Name: "predictor", Values: predictors},
		interfaces.ColumnOf("probability", points, func(p metrics.ReliabilityPoint) float64 { return p.Predicted / p.Pairs }),
		interfaces.ColumnOf("observed", points, func(p metrics.ReliabilityPoint) float64 { return p.Observed / p.Pairs }),
		interfaces.ColumnOf("pairs", points, func(p metrics.ReliabilityPoint) int64 { return int64(p.Pairs) }),
	}
}

// Splits has a row for each repeat of a comparison of links.
func (c Comparison) Splits() interfaces.Table {
	rows := slices.SortedStableFunc(slices.Values(c.Trials), func(a, b Trial) int { return a.Repeat - b.Repeat })
	rows = slices.CompactFunc(rows, func(a, b Trial) bool { return a.Repeat == b.Repeat })
	count := func(name string, of func(SplitCounts) int) interfaces.Column {
		return interfaces.ColumnOf(name, rows, func(t Trial) int64 { return int64(of(t.Split)) })
	}
	return interfaces.Table{
		trialColumns(rows)[1],
		count("training", func(s SplitCounts) int { return s.Train }),
		count("test", func(s SplitCounts) int { return s.Test }),
		count("components", func(s SplitCounts) int { return s.Components }),
		count("smallest", func(s SplitCounts) int { return s.Smallest }),
		interfaces.ColumnOf("mean_size", rows, func(t Trial) float64 { return float64(t.Split.Proteins) / float64(t.Split.Components) }),
		count("largest", func(s SplitCounts) int { return s.Largest }),
		count("proteins_left_out", func(s SplitCounts) int { return s.LeftOut.Proteins }),
		count("test_left_out", func(s SplitCounts) int { return s.LeftOut.Edges + s.LeftOut.Other }),
		count("training_dropped", func(s SplitCounts) int { return s.LeftOut.Overlap }),
		count("validation", func(s SplitCounts) int { return s.Valid }),
	}
}

// stacked sets tables of the same columns below each other, each row with its trial's predictor and repeat.
func (c Comparison) stacked(tableOf func(Trial) interfaces.Table) (all interfaces.Table) {
	for _, trial := range c.Trials {
		own := tableOf(trial)
		if own == nil {
			continue
		}
		own = append(trialColumns([]Trial{trial}).Take(make([]int, own.Len())), own...)
		if all == nil {
			all = own.Take(nil)
		}
		for i, column := range own {
			all[i].Values = reflect.AppendSlice(reflect.ValueOf(all[i].Values), reflect.ValueOf(column.Values)).Interface()
		}
	}
	return all
}

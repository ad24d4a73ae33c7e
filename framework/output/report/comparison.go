package report

import (
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/interfaces"
)

// drawnMethods is the most that one figure can tell apart.
const drawnMethods = 12

// A Comparison is methods on one data set under one split or protocol. It has
// either Links or Complexes.
type Comparison struct {
	Title     string
	Links     []evaluate.LinkTrial
	Complexes []evaluate.ComplexTrial
	Scheme    split.Scheme // of Links
	// Leaderboard has the columns predictor, metric, mean, low and high.
	Leaderboard interfaces.Table
	Differences interfaces.Table // may be empty
}

// WithStatistics fills in the leaderboard and, unless the baseline is "", the differences.
func (c Comparison) WithStatistics(baseline string) Comparison {
	sample := stats.Complexes(c.Complexes)
	if len(c.Links) > 0 {
		sample = stats.Links(c.Links, c.Scheme)
	}
	if c.Leaderboard = sample.Leaderboard(); baseline != "" {
		c.Differences = sample.Differences(baseline)
	}
	return c
}

// Trials returns what the trials of either task have in common.
func (c Comparison) Trials() (trials []evaluate.Trial) {
	for _, trial := range c.Links {
		trials = append(trials, trial.Trial)
	}
	for _, trial := range c.Complexes {
		trials = append(trials, trial.Trial)
	}
	return trials
}

// Section returns the comparison's tables and figures.
func (c Comparison) Section() Section {
	quality, trials := "f_matched", c.Trials()
	if len(c.Links) > 0 {
		quality = "auprc"
	}
	board := readLeaderboard(c.Leaderboard, quality)
	caption := fmt.Sprintf("Means over the repeats, with 95%% intervals where there are any, in the order of %s. The best is bold.", quality)
	drawn := board.predictors[:min(len(board.predictors), drawnMethods)]
	if len(drawn) < len(board.predictors) {
		caption += fmt.Sprintf(" The figures show the first %d methods.", drawnMethods)
	}
	section := Section{Title: c.Title, Tables: []Table{board.table(c.Leaderboard, caption)}}
	if c.Differences.Len() > 0 {
		section.Tables = append(section.Tables, NewTable("Differences",
			"Paired differences from the baseline, with 95% intervals. p_holm is corrected for comparing several methods.", c.Differences))
	}
	if len(c.Links) > 0 {
		section.Figures = c.linkFigures(drawn)
	} else {
		section.Figures = []Figure{{Title: "Precision and recall", X: "recall", Y: "precision", Series: marks(drawn, func(name string) plotter.XY {
			return plotter.XY{X: board.of(name, "recall").mean, Y: board.of(name, "precision").mean}
		})}}
	}
	section.Figures = append(section.Figures, Figure{
		Title: "Quality against time", Caption: "Higher and further left is better.", X: "seconds", Y: quality, LogX: true,
		Series: marks(drawn, func(name string) plotter.XY {
			return plotter.XY{X: meanSeconds(trials, name), Y: board.of(name, quality).mean}
		}),
	})
	section.Figures = append(section.Figures, weightFigures(drawn, trials)...)
	return section
}

func meanSeconds(trials []evaluate.Trial, predictor string) float64 {
	var sum, count float64
	for _, trial := range trials {
		if trial.Predictor == predictor {
			sum, count = sum+trial.Seconds, count+1
		}
	}
	return sum / count
}

func marks(predictors []string, at func(predictor string) plotter.XY) (series []Series) {
	for style, name := range predictors {
		series = append(series, Series{Name: name, Style: style, Points: plotter.XYs{at(name)}, Marks: true})
	}
	return series
}

func (c Comparison) linkFigures(drawn []string) []Figure {
	curves := func(points func(metrics.LinkScores) plotter.XYs) (series []Series) {
		for style, name := range drawn {
			var repeats []plotter.XYs
			for _, trial := range c.Links {
				if trial.Predictor == name {
					repeats = append(repeats, points(trial.Scores[0]))
				}
			}
			series = append(series, Series{Name: name, Style: style, Points: meanCurve(repeats)})
		}
		return series
	}
	return []Figure{
		{Title: "ROC", X: "false positive rate", Y: "recall", Series: curves(func(s metrics.LinkScores) plotter.XYs {
			return curve(s.Curve, func(p metrics.CurvePoint) (x, y float64) { return p.FalsePositiveRate, p.Recall })
		})},
		{Title: "Precision-recall", X: "recall", Y: "precision", Series: curves(func(s metrics.LinkScores) plotter.XYs {
			return curve(s.Curve, func(p metrics.CurvePoint) (x, y float64) { return p.Recall, p.Precision })
		})},
		{Title: "Precision at k", X: "k, the number of pairs predicted", Y: "precision", LogX: true, Series: curves(func(s metrics.LinkScores) plotter.XYs {
			return curve(s.PrecisionAt, func(p metrics.PrecisionPoint) (x, y float64) { return float64(p.K), p.Precision })
		})},
		{Title: "Reconnection", Caption: "What is left once the test interactions among the best pairs join the training network.",
			X: "share of all pairs", Y: "components", LogX: true, Series: curves(func(s metrics.LinkScores) plotter.XYs {
				return curve(s.Reconnection, func(p metrics.ReconnectionPoint) (x, y float64) { return p.Share, float64(p.Components) })
			})},
	}
}

func curve[P any](points []P, at func(P) (x, y float64)) plotter.XYs {
	xys := make(plotter.XYs, len(points))
	for i, point := range points {
		xys[i].X, xys[i].Y = at(point)
	}
	return xys
}

// meanCurve averages rising-x curves at the positions of the first one.
func meanCurve(curves []plotter.XYs) plotter.XYs {
	curves = slices.DeleteFunc(curves, func(c plotter.XYs) bool { return len(c) == 0 })
	if len(curves) == 0 {
		return nil
	}
	mean := slices.Clone(curves[0])
	for i, point := range mean {
		for _, other := range curves[1:] {
			mean[i].Y += interpolate(other, point.X)
		}
		mean[i].Y /= float64(len(curves))
	}
	return mean
}

func interpolate(c plotter.XYs, x float64) float64 {
	after := sort.Search(len(c), func(i int) bool { return c[i].X > x })
	if after == 0 || after == len(c) {
		return c[max(after-1, 0)].Y
	}
	a, b := c[after-1], c[after]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

// weightFigures draws the tables "weights", with the columns kernel and weight, that fusions record.
func weightFigures(drawn []string, trials []evaluate.Trial) []Figure {
	figure := Figure{Title: "Fusion weights", Caption: "One mark for each repeat.", X: "weight"}
	for style, name := range drawn {
		series := Series{Name: name, Style: style, Marks: true}
		offset := 0.5 * (0.5 - (float64(style)+0.5)/float64(len(drawn)))
		for _, trial := range trials {
			for _, record := range trial.Records {
				kernels, _ := record.Table.Values("kernel").([]string)
				weights, _ := record.Table.Values("weight").([]float64)
				if trial.Predictor != name || record.Name != "weights" || len(kernels) != len(weights) {
					continue
				}
				for i, kernel := range kernels {
					figure.YNames = appendNew(figure.YNames, kernel)
					series.Points = append(series.Points, plotter.XY{X: weights[i], Y: float64(slices.Index(figure.YNames, kernel)) + offset})
				}
			}
		}
		if len(series.Points) > 0 {
			figure.Series = append(figure.Series, series)
		}
	}
	if len(figure.Series) == 0 {
		return nil
	}
	return []Figure{figure}
}

package report

import (
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
)

// comparisonPlots draws a comparison.
type comparisonPlots struct {
	evaluate.Comparison
	board leaderboard
	drawn []string // the methods, best first
}

// figures leaves out those that would be empty.
func (c comparisonPlots) figures() []Figure {
	figures := []Figure{c.leaders()}
	if c.OfLinks() {
		figures = slices.Concat(figures, c.curves(), []Figure{
			c.reliability(),
			c.breakdown("degree", "partners of the less connected protein", "The fewer partners a protein has in training, the harder its pairs are."),
			c.breakdown("distance", "steps between the two in training", "Methods that follow short paths know nothing of distant pairs."),
		})
	} else {
		figures = append(figures, Figure{
			Title: "Precision and recall", Caption: "Higher and further right is better.", X: "recall", Y: "precision", Series: c.means("recall", "precision"),
		})
	}
	figures = append(figures, Figure{
		Title: "Quality against time", Caption: "Higher and further left is better.", X: "seconds", Y: c.Quality(), LogX: true, Series: c.means("seconds", c.Quality()),
	}, c.fusionWeights())
	return slices.DeleteFunc(figures, func(f Figure) bool { return len(f.Series) == 0 })
}

// each returns a series like the given one for each method that has points.
func (c comparisonPlots) each(like Series, points func(method string) plotter.XYs) (all []Series) {
	for _, like.Name = range c.drawn {
		if like.Points = points(like.Name); len(like.Points) > 0 {
			all = append(all, like)
		}
	}
	return all
}

func (c comparisonPlots) means(x, y string) []Series {
	return c.each(Series{Marks: true}, func(method string) plotter.XYs {
		return plotter.XYs{{X: c.board.of(method, x).mean, Y: c.board.of(method, y).mean}}
	})
}

func (c comparisonPlots) leaders() Figure {
	figure := Figure{Title: "Leaders", Caption: "Means with their 95% intervals.", X: c.Quality(), YNames: slices.Clone(c.drawn), NoLegend: true}
	slices.Reverse(figure.YNames)
	for rank, method := range c.drawn {
		value, y := c.board.of(method, c.Quality()), float64(len(c.drawn)-1-rank)
		figure.Series = append(figure.Series,
			Series{Name: method, Points: plotter.XYs{{X: value.low, Y: y}, {X: value.high, Y: y}}},
			Series{Name: method, Points: plotter.XYs{{X: value.mean, Y: y}}, Marks: true})
	}
	return figure
}

func (c comparisonPlots) curves() []Figure {
	mean := func(points func(evaluate.Trial) plotter.XYs) []Series {
		return c.each(Series{}, func(method string) plotter.XYs {
			var repeats []plotter.XYs
			for _, trial := range c.Trials {
				if trial.Predictor == method {
					repeats = append(repeats, points(trial))
				}
			}
			return meanCurve(repeats)
		})
	}
	return []Figure{{
		Title: "Precision-recall", Caption: "Going down the ranking: the share of hidden interactions among the pairs so far, against the share of them found.",
		X: "recall", Y: "precision", Series: mean(func(t evaluate.Trial) plotter.XYs {
			return curve(t.Curve, func(p metrics.CurvePoint) (x, y float64) { return p.Recall, p.Precision })
		}),
	}, {
		Title: "Precision at k", Caption: "The share of hidden interactions among the best k pairs.",
		X: "k, the number of pairs predicted", Y: "precision", LogX: true, Series: mean(func(t evaluate.Trial) plotter.XYs {
			return curve(t.PrecisionAt, func(p metrics.PrecisionPoint) (x, y float64) { return float64(p.K), p.Precision })
		}),
	}, {
		Title: "ROC", Caption: "The share of hidden interactions found, against the share of other pairs taken.",
		X: "false positive rate", Y: "recall", Series: mean(func(t evaluate.Trial) plotter.XYs {
			return curve(t.Curve, func(p metrics.CurvePoint) (x, y float64) { return p.FalsePositiveRate, p.Recall })
		}),
	}, {
		Title: "Reconnection", Caption: "The pieces that are left once the hidden interactions among the best pairs join the training network.",
		X: "share of all pairs", Y: "components", LogX: true, Series: mean(func(t evaluate.Trial) plotter.XYs {
			return curve(t.Reconnection, func(p metrics.ReconnectionPoint) (x, y float64) { return p.Share, float64(p.Components) })
		}),
	}}
}

func (c comparisonPlots) reliability() Figure {
	table := c.Reliability()
	return Figure{
		Title: "Reliability", Caption: "A mark is a stretch of the ranking. On the diagonal, probabilities come true as often as they say. A stretch without a hidden interaction has no mark.",
		X: "probability given", Y: "share of hidden interactions", LogX: true, LogY: true, Diagonal: true,
		Series: c.each(Series{Marks: true, Joined: true}, func(method string) (points plotter.XYs) {
			for _, row := range rowsWith(table, "predictor", method) {
				points = append(points, plotter.XY{X: cellOf[float64](table, "probability", row), Y: cellOf[float64](table, "observed", row)})
			}
			return points
		}),
	}
}

func (c comparisonPlots) breakdown(by, axis, caption string) Figure {
	all := c.Breakdown()
	table := all.Take(rowsWith(all, "by", by))
	figure := Figure{Title: "By " + by, Caption: caption, X: axis, Y: "auroc"}
	for _, group := range table.Values("group").([]string) {
		figure.XNames = appendNew(figure.XNames, group)
	}
	figure.Series = c.each(Series{Marks: true, Joined: true}, func(method string) (points plotter.XYs) {
		for _, row := range rowsWith(table, "predictor", method) {
			group := slices.Index(figure.XNames, cellOf[string](table, "group", row))
			points = append(points, plotter.XY{X: float64(group), Y: cellOf[float64](table, "auroc", row)})
		}
		return points
	})
	return figure
}

// fusionWeights draws the tables "weights", with the columns kernel and weight, that fusions record.
func (c comparisonPlots) fusionWeights() Figure {
	figure, records := Figure{Title: "Fusion weights", Caption: "One mark for each repeat.", X: "weight"}, c.Records()
	figure.Series = c.each(Series{Marks: true}, func(method string) (points plotter.XYs) {
		offset := 0.5 * (0.5 - (float64(slices.Index(c.drawn, method))+0.5)/float64(len(c.drawn)))
		for _, record := range records {
			kernels, _ := record.Table.Values("kernel").([]string)
			weights, _ := record.Table.Values("weight").([]float64)
			if record.Predictor != method || record.Name != "weights" || len(kernels) != len(weights) {
				continue
			}
			for i, kernel := range kernels {
				figure.YNames = appendNew(figure.YNames, kernel)
				points = append(points, plotter.XY{X: weights[i], Y: float64(slices.Index(figure.YNames, kernel)) + offset})
			}
		}
		return points
	})
	return figure
}

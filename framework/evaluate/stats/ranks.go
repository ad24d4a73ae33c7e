package stats

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// MeanRanks has a row for each predictor and a column for each metric, with its
// mean rank across the samples' data sets (Demšar 2006). The best is 1, and ties
// share their ranks. A predictor that lacks a value on any data set is not ranked.
func MeanRanks(samples []Sample) interfaces.Table {
	grids := make([]grid, len(samples))
	for i, sample := range samples {
		grids[i] = sample.grid()
	}
	whole := pooled(samples)
	table := interfaces.Table{{Name: "predictor", Values: whole.predictors}}
	for _, metric := range whole.qualities() {
		means := make([][]float64, len(whole.predictors))
		for p, predictor := range whole.predictors {
			for _, g := range grids {
				means[p] = append(means[p], g.of(predictor, metric).mean())
			}
		}
		table = append(table, interfaces.Column{Name: metric, Values: meanRanks(means)})
	}
	return table
}

// ByDataset has a row for each predictor and a column for each named sample, with its mean of the metric.
func ByDataset(names []string, samples []Sample, metric string) interfaces.Table {
	predictors := pooled(samples).predictors
	table := interfaces.Table{{Name: "predictor", Values: predictors}}
	for i, sample := range samples {
		g := sample.grid()
		table = append(table, interfaces.ColumnOf(names[i], predictors, func(predictor string) float64 { return g.of(predictor, metric).mean() }))
	}
	return table
}

func pooled(samples []Sample) grid {
	var all Sample
	for _, sample := range samples {
		all.Outcomes = append(all.Outcomes, sample.Outcomes...)
	}
	return all.grid()
}

// meanRanks takes a row for each predictor, with a value for each data set.
func meanRanks(rows [][]float64) []float64 {
	incomplete := func(row []float64) bool { return slices.ContainsFunc(row, math.IsNaN) }
	rivals, ranks := slices.DeleteFunc(slices.Clone(rows), incomplete), make([]float64, len(rows))
	for p, row := range rows {
		var behind float64
		for _, rival := range rivals {
			for set, value := range row {
				if rival[set] > value {
					behind++
				} else if rival[set] == value {
					behind += 0.5
				}
			}
		}
		// The tie with itself has counted half.
		if ranks[p] = behind/float64(len(row)) + 0.5; incomplete(row) {
			ranks[p] = math.NaN()
		}
	}
	return ranks
}

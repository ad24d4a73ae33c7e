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
	var all Sample
	grids := make([]grid, len(samples))
	for i, sample := range samples {
		grids[i], all.Outcomes = sample.grid(), append(all.Outcomes, sample.Outcomes...)
	}
	whole := all.grid()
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

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A leaderboard holds each predictor's mean and interval of each metric.
type leaderboard struct {
	predictors, metrics []string // the predictors best first
	estimates           map[[2]string]estimate
}

type estimate struct{ mean, low, high float64 }

// readLeaderboard takes the columns predictor, metric, mean, low and high.
func readLeaderboard(data interfaces.Table, orderBy string) leaderboard {
	board := leaderboard{estimates: map[[2]string]estimate{}}
	predictors, _ := data.Values("predictor").([]string)
	for row, predictor := range predictors {
		number := func(column string) float64 { return data.Values(column).([]float64)[row] }
		metric := data.Values("metric").([]string)[row]
		board.predictors, board.metrics = appendNew(board.predictors, predictor), appendNew(board.metrics, metric)
		board.estimates[[2]string{predictor, metric}] = estimate{number("mean"), number("low"), number("high")}
	}
	slices.SortStableFunc(board.predictors, func(a, b string) int { return cmp.Compare(board.of(b, orderBy).mean, board.of(a, orderBy).mean) })
	slices.SortStableFunc(board.metrics, func(a, b string) int { return slices.Index(amounts, a) - slices.Index(amounts, b) })
	return board
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (b leaderboard) of(predictor, metric string) estimate {
	if found, ok := b.estimates[[2]string{predictor, metric}]; ok {
		return found
	}
	return estimate{math.NaN(), math.NaN(), math.NaN()}
}

// amounts are the columns in which more is not better. They come last.
var amounts = []string{"predictions", "seconds", "peak_memory", "peak_mb"}

func (b leaderboard) table(data interfaces.Table, caption string) Table {
	table := Table{Title: "Leaderboard", Caption: caption, Data: data, Header: []Heading{{Name: "predictor"}}}
	predictors, _ := data.Values("predictor").([]string)
	for _, predictor := range b.predictors {
		row := Row{Cells: []Cell{{Text: predictor}}, Method: predictor}
		for i := range predictors {
			if predictors[i] == predictor {
				row.data = append(row.data, i)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	for _, metric := range b.metrics {
		table.Header = append(table.Header, Heading{metric, metricMeanings.of(metric), true})
		best := slices.MaxFunc(b.predictors, func(x, y string) int { return cmp.Compare(b.of(x, metric).mean, b.of(y, metric).mean) })
		for row, predictor := range b.predictors {
			value, isAmount := b.of(predictor, metric), slices.Contains(amounts, metric)
			cell := value.cell(isAmount)
			cell.Best = !isAmount && value.mean == b.of(best, metric).mean
			table.Rows[row].Cells = append(table.Rows[row].Cells, cell)
		}
	}
	return table
}

func (e estimate) cell(isAmount bool) Cell {
	var cell Cell
	switch {
	case math.IsNaN(e.mean):
	case isAmount && e.mean >= 100:
		cell.Text = fmt.Sprintf("%.0f", e.mean)
	case isAmount:
		cell.Text = fmt.Sprintf("%.3g", e.mean)
	case math.IsNaN(e.low):
		cell.Text = fmt.Sprintf("%.3f", e.mean)
	default:
		cell.Text, cell.Detail = fmt.Sprintf("%.3f", e.mean), fmt.Sprintf("(%.3f, %.3f)", e.low, e.high)
	}
	return cell
}

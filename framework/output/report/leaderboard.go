package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/interfaces"
)

// A leaderboard holds each predictor's mean and interval of each metric.
type leaderboard struct {
	data                interfaces.Table
	predictors, metrics []string // the best predictor first, and the main metric
	estimates           map[[2]string]estimate
}

type estimate struct{ mean, low, high float64 }

// readLeaderboard takes the columns predictor, metric, mean, low and high.
func readLeaderboard(data interfaces.Table, quality string) leaderboard {
	board := leaderboard{data: data, estimates: map[[2]string]estimate{}}
	for row := range data.Len() {
		predictor, metric := cellOf[string](data, "predictor", row), cellOf[string](data, "metric", row)
		board.predictors, board.metrics = appendNew(board.predictors, predictor), appendNew(board.metrics, metric)
		board.estimates[[2]string{predictor, metric}] = estimate{cellOf[float64](data, "mean", row), cellOf[float64](data, "low", row), cellOf[float64](data, "high", row)}
	}
	slices.SortStableFunc(board.predictors, func(a, b string) int { return cmp.Compare(board.of(b, quality).mean, board.of(a, quality).mean) })
	place := func(metric string) int {
		switch {
		case metric == quality:
			return 0
		case metric == "seconds" || metric == "peak_mb":
			return 3
		case stats.IsAmount(metric):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(board.metrics, func(a, b string) int { return place(a) - place(b) })
	return board
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// rowsWith returns the rows in which a column of text has the value.
func rowsWith(table interfaces.Table, column, value string) (rows []int) {
	for row, text := range table.Values(column).([]string) {
		if text == value {
			rows = append(rows, row)
		}
	}
	return rows
}

func (b leaderboard) of(predictor, metric string) estimate {
	if found, ok := b.estimates[[2]string{predictor, metric}]; ok {
		return found
	}
	return estimate{math.NaN(), math.NaN(), math.NaN()}
}

func (b leaderboard) table(caption string) Table {
	table := methodTable("Leaderboard", caption, b.data, b.predictors)
	for _, metric := range b.metrics {
		estimates := make([]estimate, len(b.predictors))
		for row, predictor := range b.predictors {
			estimates[row] = b.of(predictor, metric)
		}
		table.addEstimates(Heading{metric, metricMeanings.of(metric), true}, estimates, stats.IsAmount(metric))
	}
	return table
}

// ByDataset shows the column predictor and then one of means for each data set, with the best of each in bold.
func ByDataset(title, caption string, data interfaces.Table) Table {
	table := methodTable(title, caption, data, data[0].Values.([]string))
	for _, column := range data[1:] {
		var estimates []estimate
		for _, mean := range column.Values.([]float64) {
			estimates = append(estimates, estimate{mean, math.NaN(), math.NaN()})
		}
		table.addEstimates(Heading{Name: column.Name, Numeric: true}, estimates, false)
	}
	return table
}

// methodTable starts a table with a row for each method.
func methodTable(title, caption string, data interfaces.Table, methods []string) Table {
	table := Table{Title: title, Caption: caption, Data: data, Header: []Heading{{Name: "predictor"}}}
	for _, method := range methods {
		table.Rows = append(table.Rows, Row{Cells: []Cell{{Text: method}}, Method: method, data: rowsWith(data, "predictor", method)})
	}
	return table
}

// addEstimates adds a column. In an amount, such as seconds, more is not better.
func (t *Table) addEstimates(heading Heading, estimates []estimate, isAmount bool) {
	t.Header = append(t.Header, heading)
	best := slices.MaxFunc(estimates, func(a, b estimate) int { return cmp.Compare(a.mean, b.mean) })
	for row, value := range estimates {
		cell := value.cell(isAmount)
		cell.Best = !isAmount && len(estimates) > 1 && value.mean == best.mean
		t.Rows[row].Cells = append(t.Rows[row].Cells, cell)
	}
}

func (e estimate) cell(isAmount bool) (cell Cell) {
	switch {
	case math.IsNaN(e.mean):
	case isAmount && e.mean >= 100:
		cell.Text = fmt.Sprintf("%.0f", e.mean)
	case isAmount:
		cell.Text = fmt.Sprintf("%.3g", e.mean)
	case math.IsNaN(e.low):
		cell.Text = measured(e.mean)
	default:
		cell.Text, cell.Detail = measured(e.mean), fmt.Sprintf("(%s, %s)", measured(e.low), measured(e.high))
	}
	return cell
}

// measured writes a metric with three decimals, or with two digits if it is as small as an AUPRC can be.
func measured(value float64) string {
	const mostDecimals = 6
	decimals := 3
	for value != 0 && decimals < mostDecimals && math.Abs(value) < math.Pow10(1-decimals) {
		decimals++
	}
	return fmt.Sprintf("%.*f", decimals, value)
}

package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// Summary turns a table of trials into a row for each predictor, with the mean
// and standard deviation of its metrics as text.
func Summary(trials interfaces.Table) interfaces.Table {
	var predictors []string
	rows := map[string][]int{}
	for row, predictor := range trials.Values("predictor").([]string) {
		if rows[predictor] == nil {
			predictors = append(predictors, predictor)
		}
		rows[predictor] = append(rows[predictor], row)
	}
	summary := interfaces.Table{{Name: "predictor", Values: predictors}}
	for _, metric := range trials {
		if _, isMetric := metric.Values.([]float64); !isMetric || !fitsTerminal(metric.Name) {
			continue
		}
		summary = append(summary, interfaces.ColumnOf(metric.Name, predictors, func(predictor string) string {
			return meanAndSpread(metric.Name, interfaces.Table{metric}.Take(rows[predictor])[0].Values.([]float64))
		}))
	}
	return summary
}

// IsAmount reports whether a column is measured, but is no metric of quality.
// Amounts are neither tested nor ranked.
func IsAmount(column string) bool {
	return slices.Contains([]string{"predictions", "seconds", "peak_mb"}, column)
}

// fitsTerminal leaves out all but the AUROC of the unseen classes; files hold every column.
func fitsTerminal(metric string) bool {
	for _, class := range []metrics.Class{metrics.OneUnseen, metrics.TwoUnseen} {
		if general, ofClass := strings.CutSuffix(metric, class.Suffix()); ofClass {
			return general == "auroc"
		}
	}
	return true
}

func meanAndSpread(metric string, values []float64) string {
	values = slices.DeleteFunc(values, math.IsNaN)
	decimals := 3
	if IsAmount(metric) {
		decimals = 1
	}
	switch len(values) {
	case 0:
		return "-"
	case 1:
		return fmt.Sprintf("%.*f", decimals, values[0])
	default:
		mean, deviation := stat.MeanStdDev(values, nil)
		return fmt.Sprintf("%.*f ± %.*f", decimals, mean, decimals, deviation)
	}
}

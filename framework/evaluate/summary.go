package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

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
		if _, isMetric := metric.Values.([]float64); !isMetric || !shown(metric.Name) {
			continue
		}
		summary = append(summary, interfaces.ColumnOf(metric.Name, predictors, func(predictor string) string {
			return meanAndSpread(metric.Name, interfaces.Table{metric}.Take(rows[predictor])[0].Values.([]float64))
		}))
	}
	return summary
}

// shown keeps the summary within a terminal's width; files hold every column.
func shown(metric string) bool {
	general, _, ofClass := strings.Cut(strings.Replace(metric, "_two_unseen", "_one_unseen", 1), "_one_unseen")
	return !ofClass || general == "auroc"
}

func meanAndSpread(metric string, values []float64) string {
	values = slices.DeleteFunc(values, math.IsNaN)
	decimals := 3
	if slices.Contains([]string{"predictions", "seconds", "peak_mb"}, metric) {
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

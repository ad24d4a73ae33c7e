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

// Summary has a row for each predictor, with the mean and standard deviation of its metrics as text.
func (c Comparison) Summary() interfaces.Table {
	predictors := c.Predictors()
	summary := interfaces.Table{{Name: "predictor", Values: predictors}}
	for _, metric := range MetricColumns(c.Trials) {
		if !c.fitsTerminal(metric.Name) {
			continue
		}
		values := map[string][]float64{}
		for row, value := range metric.Values.([]float64) {
			values[c.Trials[row].Predictor] = append(values[c.Trials[row].Predictor], value)
		}
		summary = append(summary, interfaces.ColumnOf(metric.Name, predictors, func(predictor string) string {
			return meanAndSpread(metric.Name, values[predictor])
		}))
	}
	if c.Negatives() == AllPairs {
		return summary
	}
	return c.named(summary)
}

// fitsTerminal keeps a summary narrow; files hold every column.
func (c Comparison) fitsTerminal(metric string) bool {
	for _, class := range metrics.ByUnseen {
		if general, ofClass := strings.CutSuffix(metric, class.Suffix()); ofClass {
			return general == "auroc"
		}
	}
	if metric == "p_at_500" || metric == "ndcg" {
		return c.Negatives() == AllPairs
	}
	return !slices.Contains([]string{"auprc_all_pairs_low", "auprc_all_pairs_high", "calibration_error"}, metric)
}

func meanAndSpread(metric string, values []float64) string {
	values = slices.DeleteFunc(values, math.IsNaN)
	decimals := 3
	if slices.Contains([]string{"predictions", "seconds", "peak_mb", "unscored"}, metric) {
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

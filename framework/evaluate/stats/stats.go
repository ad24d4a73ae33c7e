// Package stats says how sure the result of an evaluation is.
//
// Repeated splits of one network share most of their data, so the spread between
// repeats alone would make any difference look certain. Random splits get the
// corrected t-test of Nadeau and Bengio (2003). Elsewhere the variance of a
// bootstrap over proteins, or over groups of references, is added to that spread.
package stats

import (
	"slices"
	"strings"
)

// An Outcome is what the statistics need of one trial.
type Outcome struct {
	Predictor string
	Repeat    int
	Measures  []Measure
}

// A Measure is one metric of one trial.
type Measure struct {
	Metric string
	Value  float64
	// Draws are the values under the bootstrap, if there is one. Draw i weights
	// the same units in every trial, which is what pairs the bootstrap.
	Draws []float64
	// Units is the number of independent units that were drawn from.
	Units int
}

// A Sample is the outcomes of methods on the same splits of one data set.
type Sample struct {
	Outcomes []Outcome
	// TestOverTrain is the ratio of test to training interactions of a random
	// split, and 0 where the bootstrap is used.
	TestOverTrain float64
}

// IsAmount reports whether a column is measured, but is no metric of which more
// is better. Amounts are neither tested nor ranked.
func IsAmount(column string) bool {
	return slices.Contains([]string{"predictions", "seconds", "peak_mb", "unscored", "auprc_all_pairs_low", "auprc_all_pairs_high"}, column) ||
		strings.HasPrefix(column, "calibration_")
}

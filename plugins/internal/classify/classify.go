// Package classify holds what all classifiers share: checking their training
// data, turning what they learn into a Model, and reading a saved one.
package classify

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Count checks training data and returns the number of rows in each class.
func Count(x *interfaces.Vectors, y []int) ([]int, error) {
	if len(y) != x.Rows || x.Rows == 0 || x.Dim == 0 {
		return nil, interfaces.Invalidf("cannot learn from %d rows of %d values with %d labels", x.Rows, x.Dim, len(y))
	}
	if slices.Min(y) < 0 || slices.Max(y) >= len(y) {
		return nil, interfaces.Invalidf("classes are numbered from 0 without gaps, but these run from %d to %d", slices.Min(y), slices.Max(y))
	}
	counts := make([]int, max(slices.Max(y)+1, 2))
	for _, class := range y {
		counts[class]++
	}
	if class := slices.Index(counts, 0); class >= 0 {
		return nil, interfaces.Invalidf("class %d has no row to learn from", class)
	}
	for i, value := range x.Data {
		if math.IsNaN(float64(value - value)) {
			return nil, interfaces.Invalidf("training row %d holds %v in column %d; values must be finite", i/x.Dim+1, value, i%x.Dim+1)
		}
	}
	return counts, nil
}

// CheckTime refuses a job that is estimated to keep env's threads busy for over
// two hours, given its seconds on one thread.
func CheckTime(env interfaces.Env, seconds float64, job, remedy string) error {
	if hours := seconds / 3600 / float64(env.Workers()); hours > 2 {
		return interfaces.Invalidf("%s would take about %.0f hours; %s", job, hours, remedy)
	}
	return nil
}

// Sigmoid returns 1/(1+exp(-x)).
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Softmax turns scores into probabilities in place, and returns the logarithm of
// the sum of their exponentials.
func Softmax(scores []float64) float64 {
	top, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return top + math.Log(sum)
}

// Margins returns how many margins describe a row: one, the log-odds of class 1,
// for two classes, and else one a class.
func Margins(classes int) int {
	if classes == 2 {
		return 1
	}
	return classes
}

// FromMargins writes the probabilities that the rows' [Margins] stand for.
func FromMargins(margins []float64, classes int, out []float64) {
	if classes == 2 {
		for i, margin := range margins {
			p := Sigmoid(margin)
			out[2*i], out[2*i+1] = 1-p, p
		}
		return
	}
	copy(out, margins)
	for row := range slices.Chunk(out, classes) {
		Softmax(row)
	}
}

// Shares returns each value's share of their sum, or zeros if that is 0.
func Shares(values []float64) []float64 {
	shares, total := make([]float64, len(values)), 0.0
	for _, value := range values {
		total += value
	}
	for i := 0; i < len(values) && total > 0; i++ {
		shares[i] = values[i] / total
	}
	return shares
}

// RecordImportances records each column's share of the gains, numbering from 1.
// A learner that names its features records their importances itself.
func RecordImportances(env interfaces.Env, e interfaces.Examples, gains []float64) {
	if e.Names != nil {
		return
	}
	columns := make([]int64, len(gains))
	for i := range columns {
		columns[i] = int64(i + 1)
	}
	env.Record(interfaces.Importances, interfaces.Table{{Name: "feature", Values: columns}, {Name: "importance", Values: Shares(gains)}})
}

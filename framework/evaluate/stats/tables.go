package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Leaderboard has the columns predictor, metric, mean, low, high and repeats. The
// interval holds 95%, and is empty where it cannot be told.
func (s Sample) Leaderboard() interfaces.Table {
	var predictors, metrics []string
	var means, lows, highs []float64
	var repeats []int64
	g := s.grid()
	for _, predictor := range g.predictors {
		for _, metric := range g.metrics {
			measures := g.of(predictor, metric).measures
			found := s.estimate(measures)
			low, high := found.interval()
			if IsAmount(metric) {
				low, high = math.NaN(), math.NaN()
			}
			predictors, metrics, repeats = append(predictors, predictor), append(metrics, metric), append(repeats, int64(len(measures)))
			means, lows, highs = append(means, found.mean), append(lows, max(low, 0)), append(highs, min(high, 1))
		}
	}
	return interfaces.Table{
		{Name: "predictor", Values: predictors}, {Name: "metric", Values: metrics}, {Name: "mean", Values: means},
		{Name: "low", Values: lows}, {Name: "high", Values: highs}, {Name: "repeats", Values: repeats},
	}
}

// Lead returns the row of [Sample.Differences] that compares the best predictor by
// the metric with the runner-up, or no row if there are not two.
func (s Sample) Lead(metric string) interfaces.Table {
	g := s.grid()
	ranked := slices.DeleteFunc(slices.Clone(g.predictors), func(p string) bool { return len(g.of(p, metric).measures) == 0 })
	if len(ranked) < 2 {
		return nil
	}
	slices.SortStableFunc(ranked, func(a, b string) int { return cmp.Compare(g.of(b, metric).mean(), g.of(a, metric).mean()) })
	all := s.Differences(ranked[1])
	for row, predictor := range all.Values("predictor").([]string) {
		if predictor == ranked[0] && all.Values("metric").([]string)[row] == metric {
			return all.Take([]int{row})
		}
	}
	return nil
}

// Differences has the columns predictor, baseline, metric, difference, low, high,
// p, p_holm and test. A predictor is paired with the baseline on the repeats that
// both have, and Holm's correction is over the predictors of one metric.
func (s Sample) Differences(baseline string) interfaces.Table {
	var predictors, metrics []string
	var differences, lows, highs, ps, corrected []float64
	g := s.grid()
	for _, metric := range g.qualities() {
		first := len(ps)
		for _, predictor := range g.predictors {
			if predictor == baseline {
				continue
			}
			found := s.estimate(g.of(predictor, metric).minus(g.of(baseline, metric)))
			low, high := found.interval()
			predictors, metrics, ps = append(predictors, predictor), append(metrics, metric), append(ps, found.p())
			differences, lows, highs = append(differences, found.mean), append(lows, low), append(highs, high)
		}
		corrected = append(corrected, holm(ps[first:])...)
	}
	each := func(text string) []string { return slices.Repeat([]string{text}, len(ps)) }
	return interfaces.Table{
		{Name: "predictor", Values: predictors}, {Name: "baseline", Values: each(baseline)}, {Name: "metric", Values: metrics},
		{Name: "difference", Values: differences}, {Name: "low", Values: lows}, {Name: "high", Values: highs},
		{Name: "p", Values: ps}, {Name: "p_holm", Values: corrected}, {Name: "test", Values: each(s.test())},
	}
}

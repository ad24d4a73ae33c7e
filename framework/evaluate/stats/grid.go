package stats

import (
	"math"
	"slices"
)

// A series is one metric of one predictor, by repeat, without undefined values.
type series struct {
	repeats  []int
	measures []Measure
}

func (s series) minus(baseline series) (differences []Measure) {
	for i, own := range s.measures {
		if at := slices.Index(baseline.repeats, s.repeats[i]); at >= 0 {
			other := baseline.measures[at]
			difference := Measure{Value: own.Value - other.Value, Units: min(own.Units, other.Units)}
			difference.Draws = make([]float64, min(len(own.Draws), len(other.Draws)))
			for d := range difference.Draws {
				difference.Draws[d] = own.Draws[d] - other.Draws[d]
			}
			differences = append(differences, difference)
		}
	}
	return differences
}

func (s series) mean() float64 {
	var sum float64
	for _, measure := range s.measures {
		sum += measure.Value
	}
	return sum / float64(len(s.measures))
}

// A grid holds the series of a sample, with its predictors and metrics in their order.
type grid struct {
	predictors, metrics []string
	series              map[[2]string]series
}

func (s Sample) grid() grid {
	g, seen := grid{series: map[[2]string]series{}}, map[string]bool{}
	for _, outcome := range s.Outcomes {
		if !seen[outcome.Predictor] {
			seen[outcome.Predictor], g.predictors = true, append(g.predictors, outcome.Predictor)
		}
		for _, measure := range outcome.Measures {
			if !slices.Contains(g.metrics, measure.Metric) {
				g.metrics = append(g.metrics, measure.Metric)
			}
			if at := [2]string{outcome.Predictor, measure.Metric}; !math.IsNaN(measure.Value) {
				g.series[at] = series{append(g.series[at].repeats, outcome.Repeat), append(g.series[at].measures, measure)}
			}
		}
	}
	return g
}

func (g grid) of(predictor, metric string) series { return g.series[[2]string{predictor, metric}] }

func (g grid) qualities() []string {
	return slices.DeleteFunc(slices.Clone(g.metrics), IsAmount)
}

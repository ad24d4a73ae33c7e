package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const confidence = 0.95

// An estimate is a mean whose error follows Student's t. Its variance is NaN if it cannot be told.
type estimate struct{ mean, variance, freedom float64 }

func (s Sample) test() string {
	if s.TestOverTrain > 0 {
		return "corrected t"
	}
	return "bootstrap"
}

func (s Sample) estimate(measures []Measure) estimate {
	if len(measures) == 0 {
		return estimate{mean: math.NaN(), variance: math.NaN()}
	}
	values := make([]float64, len(measures))
	for i, measure := range measures {
		values[i] = measure.Value
	}
	if s.TestOverTrain > 0 {
		return overRepeats(values, s.TestOverTrain)
	}
	found := overRepeats(values, 0)
	if len(values) == 1 {
		found.variance, found.freedom = 0, 1
	}
	return found.plus(overDraws(measures))
}

// overRepeats gives the mean of R values the variance (1/R + n_test/n_train)·s²,
// after Nadeau and Bengio, "Inference for the generalization error" (2003).
func overRepeats(values []float64, testOverTrain float64) estimate {
	mean, spread := stat.MeanVariance(values, nil)
	repeats := float64(len(values))
	return estimate{mean, (1/repeats + testOverTrain) * spread, repeats - 1}
}

// overDraws is the error that the repeats share: how their mean varies under the bootstrap.
func overDraws(measures []Measure) estimate {
	sums, units := make([]float64, draws), draws
	for _, measure := range measures {
		if len(measure.Draws) != draws {
			return estimate{variance: math.NaN()}
		}
		floats.Add(sums, measure.Draws)
		units = min(units, measure.Units)
	}
	// A draw that leaves out every unit has no value.
	if sums = slices.DeleteFunc(sums, math.IsNaN); units < 2 || len(sums) < 2 {
		return estimate{variance: math.NaN()}
	}
	repeats, freedom := float64(len(measures)), float64(units-1)
	return estimate{variance: stat.Variance(sums, nil) / (repeats * repeats) * float64(units) / freedom, freedom: freedom}
}

// plus adds an independent error, with Welch and Satterthwaite's degrees of freedom.
func (e estimate) plus(other estimate) estimate {
	variance := e.variance + other.variance
	return estimate{e.mean + other.mean, variance, variance * variance / (e.variance*e.variance/e.freedom + other.variance*other.variance/other.freedom)}
}

func (e estimate) student() distuv.StudentsT {
	return distuv.StudentsT{Sigma: math.Sqrt(e.variance), Nu: e.freedom}
}

func (e estimate) interval() (low, high float64) {
	reach := e.variance
	if e.variance > 0 {
		reach = e.student().Quantile((1 + confidence) / 2)
	}
	return e.mean - reach, e.mean + reach
}

// p is two-sided. A difference that does not vary at all cannot be tested, unless it is none.
func (e estimate) p() float64 {
	switch {
	case e.variance > 0:
		return 2 * e.student().CDF(-math.Abs(e.mean))
	case e.variance == 0 && e.mean == 0:
		return 1
	default:
		return math.NaN()
	}
}

// holm corrects p-values for being several (Holm 1979). NaN stays, and is not counted.
func holm(ps []float64) []float64 {
	var order []int
	for i, p := range ps {
		if !math.IsNaN(p) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	corrected, floor := slices.Clone(ps), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(order)-rank)*ps[i]))
		corrected[i] = floor
	}
	return corrected
}

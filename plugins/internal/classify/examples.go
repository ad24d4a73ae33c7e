package classify

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// CountExamples is [Count] for rows that may have weights and offsets.
func CountExamples(e interfaces.Examples) ([]int, error) {
	counts, err := Count(e.X, e.Y)
	infinite := func(value float32) bool { return math.IsNaN(float64(value - value)) }
	switch {
	case err != nil:
		return nil, err
	case e.Weights != nil && (len(e.Weights) != len(e.Y) || slices.ContainsFunc(e.Weights, infinite) || slices.Min(e.Weights) < 0):
		return nil, interfaces.Invalidf("each of the %d rows needs one weight, finite and not negative", len(e.Y))
	case e.Offsets != nil && (len(e.Offsets) != len(e.Y) || slices.ContainsFunc(e.Offsets, infinite) || len(counts) > 2):
		return nil, interfaces.Invalidf("offsets need two classes, and one finite value for each of the %d rows", len(e.Y))
	}
	return counts, nil
}

// Weight returns a row's weight, where nil weights are all 1.
func Weight(weights []float32, row int) float32 {
	if weights == nil {
		return 1
	}
	return weights[row]
}

// ClassWeights returns the summed weight of each class, kept above 0.
func ClassWeights(y []int, weights []float32) []float64 {
	totals := slices.Repeat([]float64{math.SmallestNonzeroFloat32}, max(slices.Max(y)+1, 2))
	for row, class := range y {
		totals[class] += float64(Weight(weights, row))
	}
	return totals
}

// Intercepts returns the constant [Margins] of least cross-entropy, which are
// added to the offsets if there are any. Weights and offsets may be nil.
func Intercepts(y []int, weights, offsets []float32) []float64 {
	totals := ClassWeights(y, weights)
	if offsets != nil {
		return []float64{shiftOf(offsets, weights, totals[1])}
	}
	for class, total := range totals {
		totals[class] = math.Log(total)
	}
	if len(totals) == 2 {
		return []float64{totals[1] - totals[0]}
	}
	return totals
}

// shiftOf finds, by Newton's method, what to add to the offsets so that their
// probabilities add up to the weight of class 1.
func shiftOf(offsets, weights []float32, wanted float64) (shift float64) {
	const mostSteps, tolerance = 60, 1e-7
	// The longest step halves at each turn, so that it cannot go to and fro.
	for i, longest, last := 0, 8.0, 0.0; i < mostSteps; i++ {
		expected, slope := math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64
		for row, offset := range offsets {
			p, weight := Sigmoid(float64(offset)+shift), float64(Weight(weights, row))
			expected, slope = expected+weight*p, slope+weight*p*(1-p)
		}
		// For a rare class the logarithm of the sum is nearly linear in the shift.
		step := (math.Log(wanted) - math.Log(expected)) * expected / slope
		if step*last < 0 {
			longest /= 2
		}
		last = max(-longest, min(step, longest))
		if shift += last; last*last < tolerance {
			break
		}
	}
	return shift
}

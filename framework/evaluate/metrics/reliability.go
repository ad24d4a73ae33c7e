package metrics

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// A ReliabilityPoint is a stretch of a ranking: its number of pairs, their mean
// probability, and the share of them that are test interactions.
type ReliabilityPoint struct{ Pairs, Predicted, Observed float64 }

// reliabilityRanks end the stretches. Nearly all pairs are improbable, so equal
// stretches of probability would say nothing of the list that people read.
var reliabilityRanks = []float64{100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000, math.Inf(1)}

// fineSteps returns scores between which the probability changes by 2% at most,
// so that the pairs between two of them can be given one probability.
func fineSteps(c *interfaces.Calibration) (scores []float64) {
	const longestStep = 0.02
	if c == nil {
		return nil
	}
	logOdds := func(i int) float64 { return math.Log(c.Probabilities[i] / (1 - c.Probabilities[i])) }
	for i := 1; i < len(c.Scores); i++ {
		steps := math.Ceil((logOdds(i) - logOdds(i-1)) / longestStep)
		for step := 1.0; step < steps; step++ {
			scores = append(scores, c.Scores[i-1]*(1-step/steps)+c.Scores[i]*(step/steps))
		}
	}
	return append(scores, c.Scores...)
}

// reliability shares out a level that spans two stretches.
func (r ranking) reliability(steps *ladder, c *interfaces.Calibration) []ReliabilityPoint {
	sums := make([]ReliabilityPoint, len(reliabilityRanks))
	var rank float64
	at := 0
	for i, l := range r {
		for left := float64(l.size()); left > 0; {
			if rank == reliabilityRanks[at] {
				at++
			}
			taken := min(left, reliabilityRanks[at]-rank)
			sums[at].Pairs += taken
			sums[at].Predicted += taken * c.Probability(steps.middle(i))
			sums[at].Observed += taken * float64(l.positives) / float64(l.size())
			rank, left = rank+taken, left-taken
		}
	}
	for i := range sums[:at+1] {
		sums[i].Predicted /= sums[i].Pairs
		sums[i].Observed /= sums[i].Pairs
	}
	return sums[:at+1]
}

// CalibrationRatio divides the test interactions that the probabilities expect
// among the best 1,000 pairs by those that are there. It is NaN if none is.
func CalibrationRatio(points []ReliabilityPoint) float64 {
	return overObserved(points, 1000, func(p ReliabilityPoint) float64 { return p.Predicted })
}

// CalibrationError is the expected calibration error of the best 10,000 pairs,
// as a share of their rate of test interactions.
func CalibrationError(points []ReliabilityPoint) float64 {
	return overObserved(points, 10_000, func(p ReliabilityPoint) float64 { return math.Abs(p.Predicted - p.Observed) })
}

func overObserved(points []ReliabilityPoint, best float64, perPair func(ReliabilityPoint) float64) float64 {
	var rank, sum, observed float64
	for _, p := range points {
		if rank += p.Pairs; rank <= best {
			sum, observed = sum+p.Pairs*perPair(p), observed+p.Pairs*p.Observed
		}
	}
	if observed == 0 {
		return math.NaN()
	}
	return sum / observed
}

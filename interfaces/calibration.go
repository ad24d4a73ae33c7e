package interfaces

import (
	"errors"
	"math"
	"slices"
)

// A Calibration turns scores into probabilities. Its log odds are linear between
// the given points, and constant beyond them.
type Calibration struct {
	Scores        []float64 `json:"scores"`        // rising
	Probabilities []float64 `json:"probabilities"` // between 0 and 1, never falling
}

// Probability returns the probability that goes with a score.
func (c *Calibration) Probability(score float64) float64 {
	above, _ := slices.BinarySearch(c.Scores, score)
	switch {
	case math.IsNaN(score):
		return score
	case above == 0:
		return c.Probabilities[0]
	case above == len(c.Scores):
		return c.Probabilities[above-1]
	}
	logOdds := func(i int) float64 { return math.Log(c.Probabilities[i] / (1 - c.Probabilities[i])) }
	share := (score - c.Scores[above-1]) / (c.Scores[above] - c.Scores[above-1])
	return 1 / (1 + math.Exp(-(1-share)*logOdds(above-1)-share*logOdds(above)))
}

// Check reports what is wrong with the calibration.
func (c *Calibration) Check() error {
	sound := len(c.Scores) > 0 && len(c.Scores) == len(c.Probabilities) && slices.IsSorted(c.Scores) && slices.IsSorted(c.Probabilities)
	for i := 0; sound && i < len(c.Scores); i++ {
		sound = math.Abs(c.Scores[i]) <= math.MaxFloat64 && c.Probabilities[i] > 0 && c.Probabilities[i] < 1
	}
	if !sound {
		return errors.New("a calibration needs rising scores, each with a probability between 0 and 1 that does not fall")
	}
	return nil
}

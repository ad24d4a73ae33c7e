package metrics

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// An Outcome is a scored pair, and whether it was then found.
type Outcome struct {
	Score float64
	// Weight is the number of pairs that it stands for, where pairs were sampled.
	Weight float64
	Found  bool
}

const (
	// headStart is added to a rank before its logarithm is taken, so that the
	// best few pairs, which say little by themselves, share a probability.
	headStart = 20
	// tailShare does the same at the bottom, as a share of all pairs.
	tailShare = 0.02
	// bandWidth is how far a band reaches on the axis of [position]: about 15% in rank.
	bandWidth = 0.15
	// stiffness is the penalty on the curve's bending. It averages over a factor
	// of about two in rank where a hundred pairs are found, and more where fewer are.
	stiffness = 30
)

// A band is some neighbouring pairs of a ranking. Equal scores are in one band.
type band struct {
	score         float64 // their mean
	position      float64
	weight, found float64
}

// position places a rank on the axis along which log odds fall almost in a line,
// whatever the scale of the scores.
func position(rank, total float64) float64 {
	return math.Log((rank + headStart) / (total*(1+tailShare) - rank + headStart))
}

// bandsOf cuts a ranking into bands, best first, which are narrowest at the top.
func bandsOf(outcomes []Outcome) (bands []band) {
	sorted := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return !(o.Weight > 0) })
	slices.SortStableFunc(sorted, func(a, b Outcome) int { return cmp.Compare(b.Score, a.Score) })
	var total, rank, opened float64
	for _, o := range sorted {
		total += o.Weight
	}
	for next := 0; next < len(sorted); {
		tie := band{score: sorted[next].Score}
		for ; next < len(sorted) && sorted[next].Score == tie.score; next++ {
			if tie.weight += sorted[next].Weight; sorted[next].Found {
				tie.found += sorted[next].Weight
			}
		}
		if len(bands) == 0 || position(rank+tie.weight, total)-position(opened, total) > bandWidth {
			bands, opened = append(bands, band{score: tie.score}), rank
		}
		last := &bands[len(bands)-1]
		last.weight, last.found, rank = last.weight+tie.weight, last.found+tie.found, rank+tie.weight
		last.score = max(tie.score, last.score+(tie.score-last.score)*tie.weight/last.weight)
		last.position = position((opened+rank)/2, total)
	}
	return bands
}

// FitCalibration returns a smooth and monotone curve of the share of the pairs of
// each score that were found. It is a smoothing spline of the log odds against
// the logarithm of the rank, and so has as much detail among the best hundred
// pairs as among the best million. Pairs that were not found may be sampled, as
// long as those with high scores are sampled densely.
//
// It returns nil unless some pairs were found and some were not.
func FitCalibration(outcomes []Outcome) *interfaces.Calibration {
	return calibrationOf(smoothed(bandsOf(outcomes)))
}

// GrowthCalibration calibrates the scores of a whole network's new pairs, from the
// outcomes of hiding some of its interactions.
func GrowthCalibration(outcomes []Outcome) *interfaces.Calibration {
	return calibrationOf(grown(outcomes))
}

// grown returns the bands as the whole network has them. The hidden pairs are no
// candidates there: as many again must come from the others. So a probability is
// the ratio of found pairs to those others.
func grown(outcomes []Outcome) []band {
	const surest = 0.9 // the ratio can pass 1 where nearly all is known already
	bands := smoothed(bandsOf(outcomes))
	for i, b := range bands {
		bands[i].weight = max(b.weight-b.found, b.found/surest)
	}
	return bands
}

// CarryCalibration is [GrowthCalibration] for a ranking whose scores may be on another
// scale, so they are matched by rank. Only the ranking's scores and weights are read.
func CarryCalibration(outcomes, ranking []Outcome) *interfaces.Calibration {
	from, to := grown(outcomes), bandsOf(ranking)
	if from == nil {
		return nil
	}
	left := from[0].weight
	for i := range to {
		to[i].found = 0
		for wanted := to[i].weight; wanted > 0; {
			if left <= 0 && len(from) > 1 {
				from = from[1:]
				left = from[0].weight
			} else if left <= 0 {
				left = wanted
			}
			taken := min(wanted, left)
			to[i].found += taken * from[0].found / from[0].weight
			wanted, left = wanted-taken, left-taken
		}
	}
	return calibrationOf(to)
}

func calibrationOf(bands []band) *interfaces.Calibration {
	if len(bands) == 0 {
		return nil
	}
	c, floor := &interfaces.Calibration{}, 0.0
	for _, b := range slices.Backward(bands) {
		floor = max(floor, openInterval(b.found/b.weight))
		c.Scores, c.Probabilities = append(c.Scores, b.score), append(c.Probabilities, floor)
	}
	return c
}

// openInterval keeps a probability from 0 and 1, where it has no log odds.
func openInterval(p float64) float64 {
	const margin = 1e-12
	return max(margin, min(p, 1-margin))
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Recalibrate fits a calibration to another assay, from the few pairs that were
// tested in it. Its log odds are shifted and stretched (Platt 1999). It returns
// nil unless some of the pairs were found and some were not.
func Recalibrate(c *interfaces.Calibration, tested []Outcome) *interfaces.Calibration {
	// A lab mostly tests the top of its list, where scores differ little, so the
	// stretch has a normal prior. An assay has its own false positives and
	// negatives, and so tells pairs apart less sharply than the map does.
	const usualStretch, stretchDeviation = 0.7, 0.5
	bands := make([]band, len(tested))
	for i, o := range tested {
		if bands[i] = (band{position: logit(c.Probability(o.Score)), weight: o.Weight}); o.Found {
			bands[i].found = o.Weight
		}
	}
	if !soften(bands) {
		return nil
	}
	shift, stretch := fitLine(bands, usualStretch, 1/(stretchDeviation*stretchDeviation))
	refitted := &interfaces.Calibration{Scores: c.Scores}
	for _, p := range c.Probabilities {
		refitted.Probabilities = append(refitted.Probabilities, openInterval(sigmoid(shift+stretch*logit(p))))
	}
	return refitted
}

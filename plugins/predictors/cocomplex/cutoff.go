package cocomplex

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A cutoff says how a list is drawn from the ranked candidates.
type cutoff struct {
	// A score is divided by 1 + penalty·Σ NA, summed over the sets taken before.
	penalty float64
	// The list ends when its sizes sum to this share of the connected proteins.
	coverage float64
}

// usualCutoff serves without known complexes: it is about what tuning finds on curated networks.
var usualCutoff = cutoff{penalty: 0.4, coverage: 0.57}

const (
	// Without known complexes, a list goes on while sets are more likely right than
	// wrong, as in a network that is nothing but complexes.
	sureScore = 0.5
	// leastScore ends any list: fifty such sets hold one complex.
	leastScore = 0.02
	// experimentsShare shortens the tuned list of combined experiments. On several networks, pull-downs
	// and elution alike, its end held fewer held-out complexes than tuning expected.
	experimentsShare = 0.85
)

// With known complexes these are tried. They span lists from nearly disjoint to nested.
var (
	penalties = []float64{0.15, 0.5, 1.5, 4, 12}
	coverages = []float64{0.13, 0.18, 0.25, 0.34, 0.46, 0.63, 0.86, 1.2, 1.6}
)

// choose returns the final list, and what turns its scores into probabilities if that is known.
func (s *search) choose(ctx context.Context, ranked []interfaces.Complex) ([]interfaces.Complex, *interfaces.Calibration, error) {
	if !s.known.enough() {
		chosen, err := s.list(ctx, ranked, usualCutoff, sureScore)
		return chosen, nil, err
	}
	lists, err := s.reconsider(ctx, ranked)
	if err != nil {
		return nil, nil, err
	}
	tuned, err := s.remember("cutoff", 2, func() ([]float64, error) {
		cut, err := s.tune(ctx, lists[:folds])
		return []float64{cut.penalty, cut.coverage}, err
	})
	if err != nil {
		return nil, nil, err
	}
	cut := cutoff{tuned[0], tuned[1]}
	calibration, err := s.calibration("probability", func() *interfaces.Calibration { return s.calibrate(ctx, lists[:folds], cut) })
	if err != nil {
		return nil, nil, err
	}
	chosen, err := s.list(ctx, lists[noFold], cut, math.Inf(1))
	return chosen, calibration, err
}

func (s *search) list(ctx context.Context, ranked []interfaces.Complex, cut cutoff, sure float64) ([]interfaces.Complex, error) {
	return s.draw(ctx, ranked, cut.penalty, func(next interfaces.Complex, taken, members int) bool {
		if s.options.Count != nil {
			return taken < *s.options.Count
		}
		return next.Score >= sure || next.Score >= leastScore && float64(members) < cut.coverage*float64(s.connected)
	})
}

// longest draws as long a list as any cutoff gives.
func (s *search) longest(ctx context.Context, ranked []interfaces.Complex, penalty float64) ([]interfaces.Complex, error) {
	most := slices.Max(coverages) * float64(s.connected)
	return s.draw(ctx, ranked, penalty, func(_ interfaces.Complex, _, members int) bool { return float64(members) < most })
}

// covering returns the shortest start of the list whose sizes sum to members.
func covering(list []interfaces.Complex, members float64) []interfaces.Complex {
	for i, c := range list {
		if members -= float64(len(c.Members)); members <= 0 {
			return list[:i+1]
		}
	}
	return list
}

// tune returns the cutoff that best finds the known complexes while they are hidden.
// Many do about equally well, so it takes their mean, and luck picks none.
func (s *search) tune(ctx context.Context, lists [][]interfaces.Complex) (cutoff, error) {
	merits := make([]float64, len(penalties)*len(coverages))
	err := s.Parallel(ctx, len(penalties), func(_, p int) (err error) {
		runs := make([][]interfaces.Complex, folds)
		for fold, list := range lists {
			if runs[fold], err = s.longest(ctx, list, penalties[p]); err != nil {
				return err
			}
		}
		references := metrics.NewReferences(s.known.complexes, s.known.fold)
		for c, coverage := range slices.Backward(coverages) {
			for fold, run := range runs {
				runs[fold] = covering(run, coverage*float64(s.connected))
			}
			merits[p*len(coverages)+c] = merit(references.Score(runs).Total())
		}
		s.Progress("choosing the cut-off", p+1, len(penalties))
		return ctx.Err()
	})
	best := slices.Max(merits)
	if err != nil || best == 0 {
		return usualCutoff, err
	}
	const (
		// A cutoff counts 1/e as much if its merit is lower by this share, a few complexes' worth.
		tolerance = 0.025
		// The merit says little about the penalty, so its logarithm has a normal prior around the usual one.
		deviation = 1.5
	)
	var total, logPenalty, logCoverage float64
	for i, merit := range merits {
		far := math.Pow(math.Log(penalties[i/len(coverages)]/usualCutoff.penalty)/deviation, 2)
		weight := math.Exp((merit/best-1)/tolerance - far/2)
		total += weight
		logPenalty += weight * math.Log(penalties[i/len(coverages)])
		logCoverage += weight * math.Log(coverages[i%len(coverages)])
	}
	if s.hasExperiments() {
		logCoverage += total * math.Log(experimentsShare)
	}
	// An incomplete catalogue misleads the tuning, above all towards short lists.
	cut, doubt := cutoff{math.Exp(logPenalty / total), math.Exp(logCoverage / total)}, s.incompleteness()
	return cutoff{cut.penalty * math.Pow(usualCutoff.penalty/cut.penalty, doubt), max(cut.coverage, doubt*usualCutoff.coverage)}, nil
}

// merit is a geometric mean of three scores, so that no one's scale decides.
func merit(t metrics.ComplexTally) float64 {
	const (
		// Not every complex is known, so some of the wrong predictions are right: this many
		// for each that is seen to be right, and at least this share of the list.
		unknownPerRight, leastUnknown = 2.0 / 3, 0.2
		// F and MMR both gain from padding a list, so the one-to-one F, which loses, must outweigh them.
		matchedWeight = 3.5
	)
	if t.Found == 0 {
		return 0
	}
	t.Wrong = max(0, t.Wrong-max(unknownPerRight*t.Right, leastUnknown*(t.Right+t.Wrong)))
	s := t.Scores()
	return math.Pow(s.F*s.MMR*math.Pow(s.FMatched, matchedWeight), 1/(2+matchedWeight))
}

// calibrate learns how often a set of each score matches a known complex while that is
// hidden. As in the protocol grouped, a wrong set appears for every fold and counts once in all.
func (s *search) calibrate(ctx context.Context, lists [][]interfaces.Complex, cut cutoff) *interfaces.Calibration {
	var outcomes []metrics.Outcome
	for hidden, list := range lists {
		drawn, _ := s.longest(ctx, list, cut.penalty) // it fails only when ctx ends, as the next step then does
		for _, c := range drawn {
			if best, _ := s.known.index.BestMatch(c.Members); !best.Matches() {
				outcomes = append(outcomes, metrics.Outcome{Score: c.Score, Weight: 1.0 / folds})
			} else if s.known.fold[best.Complex] == hidden {
				outcomes = append(outcomes, metrics.Outcome{Score: c.Score, Weight: 1, Found: true})
			}
		}
	}
	return metrics.FitCalibration(outcomes)
}

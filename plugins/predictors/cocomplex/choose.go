package cocomplex

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A cutoff says how a list is drawn from the ranked candidates.
type cutoff struct {
	// A score is divided by 1 + aversion·Σ NA, summed over the sets taken before.
	aversion float64
	// The list ends when its sizes sum to this share of the connected proteins.
	coverage float64
}

// usualCutoff serves without known complexes. The list then goes on past it
// while scores are sure, as in a network that is nothing but complexes.
var usualCutoff = cutoff{aversion: 0.4, coverage: 0.6}

const (
	sureScore  = 0.5
	leastScore = 0.02
)

// With known complexes these are tried.
var (
	aversions = []float64{0.15, 0.5, 1.5, 4, 12}
	coverages = []float64{0.25, 0.3, 0.36, 0.43, 0.52, 0.62, 0.75, 0.9, 1.1, 1.3, 1.6}
)

// choose returns the final list.
func (p *Predictor) choose(ctx context.Context, in *interactome, known *knowledge, ranked []interfaces.Complex) ([]interfaces.Complex, error) {
	cut, sure := usualCutoff, sureScore
	if known.teaches() && len(ranked) > 0 {
		lists, err := p.reconsider(ctx, in, known, ranked)
		if err != nil {
			return nil, err
		}
		if cut, err = p.tune(ctx, in, known, lists[:folds]); err != nil {
			return nil, err
		}
		// A patchy collection misleads the tuning, above all towards short lists.
		cut.coverage = max(cut.coverage, known.patchiness*usualCutoff.coverage)
		cut.aversion *= math.Pow(usualCutoff.aversion/cut.aversion, known.patchiness)
		ranked, sure = lists[noFold], math.Inf(1)
	}
	budget := cut.coverage * float64(in.connected)
	return p.draw(ctx, in, ranked, cut.aversion, func(next interfaces.Complex, taken, members int) bool {
		if p.Count != nil {
			return taken < *p.Count
		}
		return next.Score >= sure || next.Score >= leastScore && float64(members) < budget
	})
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
func (p *Predictor) tune(ctx context.Context, in *interactome, known *knowledge, lists [][]interfaces.Complex) (cutoff, error) {
	merits := make([]float64, len(aversions)*len(coverages))
	longest := slices.Max(coverages) * float64(in.connected)
	withinLongest := func(_ interfaces.Complex, _, members int) bool { return float64(members) < longest }
	err := p.Parallel(ctx, len(aversions), func(_, a int) (err error) {
		runs := make([][]interfaces.Complex, folds)
		for fold, list := range lists {
			if runs[fold], err = p.draw(ctx, in, list, aversions[a], withinLongest); err != nil {
				return err
			}
		}
		for c, coverage := range slices.Backward(coverages) {
			for fold, run := range runs {
				runs[fold] = covering(run, coverage*float64(in.connected))
			}
			merits[a*len(coverages)+c] = merit(metrics.HeldOutComplexes(runs, known.complexes, known.fold).Total())
		}
		p.Progress("choosing the cut-off", a+1, len(aversions))
		return ctx.Err()
	})
	best := floats.MaxIdx(smoothed(merits))
	return cutoff{aversions[best/len(coverages)], coverages[best%len(coverages)]}, err
}

// smoothed averages each merit with those of the next shorter and longer list,
// so that the luck of a few complexes does not decide.
func smoothed(merits []float64) (smooth []float64) {
	for row := range slices.Chunk(merits, len(coverages)) {
		for c, merit := range row {
			smooth = append(smooth, row[max(c-1, 0)]+2*merit+row[min(c+1, len(row)-1)])
		}
	}
	return smooth
}

// merit is a product, so that no score's scale decides. F and MMR both gain from
// padding a list, and the one-to-one F, which loses, counts for more.
func merit(t metrics.ComplexTally) float64 {
	// Not every complex is known, so some of the wrong predictions are right.
	const knownShare = 0.8
	t.Wrong = max(0, knownShare*(t.Right+t.Wrong)-t.Right)
	s := t.Scores()
	return s.F * s.MMR * math.Pow(s.FMatched, 3.5)
}

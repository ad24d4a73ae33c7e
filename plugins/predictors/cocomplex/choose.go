package cocomplex

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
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

// With known complexes these are tried. The shortest list is not short, since a
// small collection of them makes most right predictions look wrong.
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
		ranked, sure = lists[noFold], math.Inf(1)
	}
	drawn, err := draw(ctx, in.network.Size(), ranked, cut.aversion)
	if p.Count != nil {
		return drawn[:min(len(drawn), *p.Count)], err
	}
	end := len(covering(drawn, cut.coverage*float64(in.connected)))
	for end < len(drawn) && drawn[end].Score >= sure {
		end++
	}
	return slices.DeleteFunc(drawn[:end], func(c interfaces.Complex) bool { return c.Score < leastScore }), err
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
	err := p.Parallel(ctx, len(aversions), func(_, a int) (err error) {
		runs := make([][]interfaces.Complex, folds)
		for fold, list := range lists {
			if runs[fold], err = draw(ctx, in.network.Size(), list, aversions[a]); err != nil {
				return err
			}
		}
		for c, coverage := range slices.Backward(coverages) {
			for fold, run := range runs {
				runs[fold] = covering(run, coverage*float64(in.connected))
			}
			merits[a*len(coverages)+c] = merit(metrics.HeldOutComplexes(runs, known.complexes, known.fold).Scores())
		}
		p.Progress("choosing the cut-off", a+1, len(aversions))
		return ctx.Err()
	})
	best := floats.MaxIdx(merits)
	return cutoff{aversions[best/len(coverages)], coverages[best%len(coverages)]}, err
}

// merit is a product, so that no score's scale decides. F and MMR both gain from
// padding a list, and the one-to-one F, which loses, counts for more.
func merit(s metrics.ComplexScores) float64 { return s.F * s.MMR * math.Pow(s.FMatched, 2.5) }

// draw orders the candidates by falling score, where each that is taken lowers
// the scores of those that overlap it.
func draw(ctx context.Context, proteins int, candidates []interfaces.Complex, aversion float64) ([]interfaces.Complex, error) {
	drawn, taken, waiting := make([]interfaces.Complex, 0, len(candidates)), sets.NewIndex(proteins), make(queue, len(candidates))
	for i, c := range candidates {
		waiting[i] = entry{i, c.Score}
	}
	for heap.Init(&waiting); len(waiting) > 0 && ctx.Err() == nil; {
		c, crowding := candidates[waiting[0].candidate], 0.0
		for _, m := range taken.Meetings(c.Members) {
			crowding += sets.Affinity(m.Shared, len(taken.Set(m.ID)), len(c.Members))
		}
		// Scores only fall, so it is enough to bring the top one up to date.
		if c.Score /= 1 + aversion*crowding; c.Score < waiting[0].score {
			waiting[0].score = c.Score
			heap.Fix(&waiting, 0)
			continue
		}
		heap.Pop(&waiting)
		taken.Add(c.Members)
		drawn = append(drawn, c)
	}
	return drawn, ctx.Err()
}

type entry struct {
	candidate int
	score     float64
}

// queue is a heap with the best score on top. Entries only leave it.
type queue []entry

func (q queue) Len() int           { return len(q) }
func (q queue) Less(a, b int) bool { return q[a].score > q[b].score }
func (q queue) Swap(a, b int)      { q[a], q[b] = q[b], q[a] }
func (q *queue) Push(e any)        { *q = append(*q, e.(entry)) }
func (q *queue) Pop() any          { *q = (*q)[:len(*q)-1]; return nil }

package cocomplex

import (
	"container/heap"
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A cutoff says how a list is drawn from the ranked candidates.
type cutoff struct {
	// A score is divided by 1 + aversion·Σ NA, summed over the sets taken before.
	aversion float64
	count    int
}

// Without known complexes, the list has one set for this many connected
// proteins, and beyond that the sets that are sure.
const (
	proteinsPerSet = 10
	usualAversion  = 0.5
	sureScore      = 0.45
	leastScore     = 0.02
)

// With them, these are tried. The shortest list is not short, since a small
// collection of known complexes makes most right predictions look wrong.
var (
	aversions = []float64{0.15, 0.5, 1.5, 4, 12}
	densities = []float64{24, 20, 17, 14, 12, 10, 8.5, 7.2, 6, 5, 4.2} // proteins for each set
)

func (p *Predictor) choose(ctx context.Context, in *interactome, known *knowledge, ranked []interfaces.Complex) ([]interfaces.Complex, error) {
	n, cut, sure := in.network.Size(), cutoff{usualAversion, in.connected/proteinsPerSet + 1}, sureScore
	if known.teaches() && len(ranked) > 0 {
		lists, err := p.reconsider(ctx, known, ranked)
		if err != nil {
			return nil, err
		}
		if cut, err = p.tune(ctx, in, known, lists[:folds]); err != nil {
			return nil, err
		}
		ranked = lists[noFold]
	}
	var chosen []interfaces.Complex
	for c := range p.draw(ctx, n, ranked, cut.aversion) {
		if p.Count != nil && len(chosen) == *p.Count ||
			p.Count == nil && (c.Score < leastScore || len(chosen) >= cut.count && c.Score < sure) {
			break
		}
		chosen = append(chosen, c)
	}
	return chosen, ctx.Err()
}

// tune returns the cutoff that best finds the known complexes while they are hidden.
func (p *Predictor) tune(ctx context.Context, in *interactome, known *knowledge, lists [][]interfaces.Complex) (cutoff, error) {
	cutoffs := make([]cutoff, len(aversions)*len(densities))
	merits := make([]float64, len(cutoffs))
	countAt := func(density float64) int { return int(float64(in.connected)/density) + 1 }
	err := p.Parallel(ctx, len(aversions), func(_, a int) error {
		runs := make([][]interfaces.Complex, folds)
		for fold, list := range lists {
			for c := range p.draw(ctx, in.network.Size(), list, aversions[a]) {
				if runs[fold] = append(runs[fold], c); len(runs[fold]) == countAt(slices.Min(densities)) {
					break
				}
			}
		}
		for d, density := range slices.Backward(densities) {
			for fold, run := range runs {
				runs[fold] = run[:min(len(run), countAt(density))]
			}
			s, at := metrics.HeldOutComplexes(runs, known.complexes, known.fold).Scores(), a*len(densities)+d
			cutoffs[at], merits[at] = cutoff{aversions[a], countAt(density)}, s.F*s.FMatched*s.FMatched*s.MMR
		}
		p.Progress("choosing the cut-off", a+1, len(aversions))
		return ctx.Err()
	})
	best := cutoffs[slices.Index(merits, slices.Max(merits))]
	return best, err
}

// draw yields the candidates by falling score, where each that is taken lowers
// the scores of those that overlap it and rules out those too like it. Scores
// only fall, so one is brought up to date when it reaches the top.
func (p *Predictor) draw(ctx context.Context, proteins int, candidates []interfaces.Complex, aversion float64) func(func(interfaces.Complex) bool) {
	return func(yield func(interfaces.Complex) bool) {
		taken, waiting := sets.NewIndex(proteins), make(queue, len(candidates))
		for i, c := range candidates {
			waiting[i] = entry{i, c.Score}
		}
		for heap.Init(&waiting); len(waiting) > 0 && ctx.Err() == nil; {
			c, crowding, alike := candidates[waiting[0].candidate], 0.0, false
			for _, m := range taken.Meetings(c.Members) {
				other := len(taken.Set(m.ID))
				crowding += sets.Affinity(m.Shared, other, len(c.Members))
				alike = alike || sets.Jaccard(m.Shared, other, len(c.Members)) > p.MaxOverlap
			}
			c.Score /= 1 + aversion*crowding
			if !alike && c.Score < waiting[0].score {
				waiting[0].score = c.Score
				heap.Fix(&waiting, 0)
				continue
			}
			heap.Pop(&waiting)
			if alike {
				continue
			}
			if taken.Add(c.Members); !yield(c) {
				return
			}
		}
	}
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

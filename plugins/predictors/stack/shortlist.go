package stack

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// A rescorer holds the shortlist: the pairs that the built-in model scores above a bar. The
// classifier orders those, and they stay above all others, which keep the
// built-in model's scores. So a pair has one score, whatever is asked for with it.
type rescorer struct {
	*scores
	bar float64
}

// newShortlist sets the bar that about s.Shortlist new pairs pass. It judges by
// the rows of proteins at even steps through the degrees, or of all if they are few.
func (s *Stack) newShortlist(ctx context.Context, screened *scores) (*rescorer, error) {
	const mostScores = 1 << 22
	network, n := screened.data.Network, screened.Size()
	step := (n*n-1)/mostScores + 1
	groups := slices.Collect(slices.Chunk(graph.StrongestFirst(graph.Unweighted(network)), step))
	rows := make([][]float64, len(groups))
	err := s.Parallel(ctx, len(groups), func(_, i int) error {
		x, row := groups[i][len(groups[i])/2], make([]float64, n)
		err := screened.Rows(ctx, interfaces.Block{Start: int(x), End: int(x) + 1}, row)
		for y, score := range row {
			if int32(y) != x && !network.Has(x, int32(y)) {
				rows[i] = append(rows[i], score)
			}
		}
		return err
	})
	sample, all := slices.Concat(rows...), n*(n-1)/2-network.EdgeCount()
	if err != nil || all <= s.Shortlist || len(sample) == 0 {
		return &rescorer{screened, math.Inf(-1)}, err
	}
	slices.Sort(sample)
	s.Notef("%s is asked only about the %d or so best of %d new pairs, as mlp ranks them; the others follow in mlp's order (stack.shortlist)",
		interfaces.Declared(s.Classifier).Name, s.Shortlist, all)
	return &rescorer{screened, sample[int(float64(len(sample)-1)*(1-float64(s.Shortlist)/float64(all)))]}, nil
}

// lift maps log odds to scores above the bar, in the same order. Those well above it hardly move.
func (l *rescorer) lift(odds float64) float64 {
	return max(odds, l.bar) + math.Log1p(math.Exp(-math.Abs(odds-l.bar)))
}

// A queue collects shortlisted pairs, so that the classifier is asked about many at once.
type queue struct {
	*rescorer
	ctx    context.Context // of the one call that the queue serves
	dst    []float64
	places []int
	pairs  []interfaces.Pair
	rows   []float32
	err    error
}

// newQueue returns a queue that rescores places of dst. Without a shortlist it is nil, and does nothing.
func (l *rescorer) newQueue(ctx context.Context, dst []float64) *queue {
	if l == nil {
		return nil
	}
	return &queue{rescorer: l, ctx: ctx, dst: dst}
}

// offer takes those of a batch's pairs whose scores in dst pass the bar.
func (q *queue) offer(b features.Batch) {
	if q == nil {
		return
	}
	for i, pair := range b.Pairs {
		if q.dst[b.Place+i] > q.bar {
			q.places, q.pairs, q.rows = append(q.places, b.Place+i), append(q.pairs, pair), append(q.rows, b.X.Row(i)...)
		}
	}
	if len(q.pairs) >= pairsAtOnce {
		q.err = q.flush()
	}
}

// flush has the classifier score the waiting pairs, and returns the first error so far.
func (q *queue) flush() error {
	if q == nil {
		return nil
	}
	if q.err == nil && len(q.pairs) > 0 {
		x, odds := &interfaces.Vectors{Rows: len(q.pairs), Dim: q.table.Width(), Data: q.rows}, make([]float64, len(q.pairs))
		q.err = q.score(q.ctx, func(c correction) interfaces.Model { return c.fitted }, q.pairs, x, odds)
		for i, place := range q.places {
			q.dst[place] = q.lift(odds[i])
		}
	}
	q.places, q.pairs, q.rows = q.places[:0], q.pairs[:0], q.rows[:0]
	return q.err
}

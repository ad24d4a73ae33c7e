package cocomplex

import (
	"container/heap"
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// draw takes candidates by falling score. Each that is taken lowers the scores of
// those that overlap it, and rules out those too like it. It ends at the first
// that wanted refuses, given the number of sets so far and their summed sizes.
func (s *search) draw(
	ctx context.Context, candidates []interfaces.Complex, penalty float64,
	wanted func(next interfaces.Complex, taken, members int) bool,
) (drawn []interfaces.Complex, err error) {
	taken, members, waiting := sets.NewIndex(s.network.Size()), 0, make(queue, len(candidates))
	for i, c := range candidates {
		waiting[i] = entry{i, c.Score}
	}
	for heap.Init(&waiting); len(waiting) > 0 && ctx.Err() == nil; {
		c := candidates[waiting[0].candidate]
		crowding, allowed := s.crowding(taken, c.Members)
		c.Score /= 1 + penalty*crowding
		switch {
		case !allowed:
			heap.Pop(&waiting)
		case c.Score < waiting[0].score:
			// Scores only fall, so it is enough to bring the top one up to date.
			waiting[0].score = c.Score
			heap.Fix(&waiting, 0)
		case wanted(c, len(drawn), members):
			heap.Pop(&waiting)
			taken.Add(c.Members)
			drawn, members = append(drawn, c), members+len(c.Members)
		default:
			return drawn, nil
		}
	}
	return drawn, ctx.Err()
}

// crowding sums a set's affinities with those taken, unless it is too like one.
func (s *search) crowding(taken *sets.Index, members []int32) (crowding float64, allowed bool) {
	for _, m := range taken.Meetings(members) {
		size := len(taken.Set(m.ID))
		if sets.Jaccard(m.Shared, size, len(members)) > s.options.MaxOverlap {
			return 0, false
		}
		crowding += sets.Affinity(m.Shared, size, len(members))
	}
	return crowding, true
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

package cocomplex

import (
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
		waiting[i] = entry{candidate: int32(i), score: c.Score}
	}
	for i := len(waiting)/2 - 1; i >= 0; i-- {
		waiting.sink(i)
	}
	for len(waiting) > 0 && ctx.Err() == nil {
		top := &waiting[0]
		c := candidates[top.candidate]
		if int(top.taken) < len(drawn) {
			// Scores only fall, so it is enough to bring the top one up to date.
			crowding, allowed := s.crowding(taken, c.Members)
			if !allowed {
				waiting.pop()
				continue
			}
			top.taken = int32(len(drawn))
			if score := c.Score / (1 + penalty*crowding); score < top.score {
				top.score = score
				waiting.sink(0)
				continue
			}
		}
		if c.Score = top.score; !wanted(c, len(drawn), members) {
			break
		}
		waiting.pop()
		taken.Add(c.Members)
		drawn, members = append(drawn, c), members+len(c.Members)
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
	candidate int32
	taken     int32 // how many sets its score allows for
	score     float64
}

// queue is a heap with the best score on top. Entries only leave it.
type queue []entry

func (q *queue) pop() {
	last := len(*q) - 1
	(*q)[0], *q = (*q)[last], (*q)[:last]
	q.sink(0)
}

func (q queue) sink(at int) {
	for child := 2*at + 1; child < len(q); at, child = child, 2*child+1 {
		if child+1 < len(q) {
			child += oneIf(q[child+1].score > q[child].score)
		}
		if q[child].score <= q[at].score {
			return
		}
		q[at], q[child] = q[child], q[at]
	}
}

// oneIf compiles without a branch, which saves time where the condition cannot be foreseen.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

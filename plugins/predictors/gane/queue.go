package gane

import (
	"container/heap"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// A queue is a [heap.Interface] of cliques, best first, that knows where each is.
type queue struct {
	cliques []interfaces.Complex
	order   []int32
	place   []int // of each clique in order
}

func newQueue(cliques []interfaces.Complex) *queue {
	q := &queue{cliques: cliques, order: sets.All(len(cliques)), place: make([]int, len(cliques))}
	for i := range q.place {
		q.place[i] = i
	}
	heap.Init(q)
	return q
}

func (q *queue) best() interfaces.Complex { return q.cliques[q.order[0]] }
func (q *queue) has(id int) bool          { return q.place[id] < len(q.order) }

func (q *queue) Len() int { return len(q.order) }

func (q *queue) Less(i, j int) bool {
	return sets.BestFirst(q.cliques[q.order[i]], q.cliques[q.order[j]]) < 0
}

func (q *queue) Swap(i, j int) {
	q.order[i], q.order[j] = q.order[j], q.order[i]
	q.place[q.order[i]], q.place[q.order[j]] = i, j
}

func (q *queue) Push(any) { panic("cliques only leave the queue") }

func (q *queue) Pop() any {
	q.order = q.order[:len(q.order)-1]
	return nil
}

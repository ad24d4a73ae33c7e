package trees

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

// patience is how long a thread polls before it sleeps.
const patience = 200 * time.Microsecond

// A crew keeps threads at hand for a series of short parallel loops. A tree takes
// some twenty of them, each about as long as it takes to wake a thread. Each
// thread starts on the same part of every loop, whose data is then in its cache.
type crew struct {
	size    int
	current *loop
}

type loop struct {
	n        int
	do       func(i int)
	taken    []atomic.Int64 // from each member's part
	done     atomic.Int64
	panicked atomic.Pointer[any]
	finished chan struct{} // closed when all n calls have ended
	followed chan struct{} // closed when next is set; a nil next ends the series
	next     *loop
}

func newLoop(n, members int, do func(i int)) *loop {
	return &loop{n: n, do: do, taken: make([]atomic.Int64, members), finished: make(chan struct{}), followed: make(chan struct{})}
}

// newCrew starts env's other threads. They stay until [crew.dismiss].
func newCrew(env interfaces.Env) *crew {
	c := &crew{env.Workers(), newLoop(0, 0, nil)}
	for member := 1; member < c.size; member++ {
		go c.current.follow(member)
	}
	return c
}

func (c *crew) dismiss() { close(c.current.followed) }

// each calls do for each i below n, unless ctx has ended.
func (c *crew) each(ctx context.Context, n int, do func(i int)) error {
	if n == 0 || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	last, l := c.current, newLoop(n, min(c.size, n), do)
	if n > 1 {
		last.next, c.current = l, l
		close(last.followed)
	}
	l.work(0)
	await(l.finished)
	if cause := l.panicked.Load(); cause != nil {
		panic(*cause) // on the caller's goroutine, where it can be recovered
	}
	return nil
}

// eachRange is [crew.each] over the ranges of [rowsPerTask] rows.
func (c *crew) eachRange(ctx context.Context, rows int, do func(start, end int)) error {
	return c.each(ctx, (rows+rowsPerTask-1)/rowsPerTask, func(i int) { do(i*rowsPerTask, min((i+1)*rowsPerTask, rows)) })
}

func (l *loop) follow(member int) {
	for ; l != nil; l = l.next {
		l.work(member)
		await(l.followed)
	}
}

// work does the member's own part, then what is left of the others.
func (l *loop) work(member int) {
	parts := len(l.taken)
	for turn := range parts {
		part := (member + turn) % parts
		start, end := part*l.n/parts, (part+1)*l.n/parts
		for i := start + int(l.taken[part].Add(1)) - 1; i < end; i = start + int(l.taken[part].Add(1)) - 1 {
			l.call(i)
		}
	}
}

func (l *loop) call(i int) {
	defer func() {
		if cause := recover(); cause != nil {
			l.panicked.Store(new(cause))
		}
		if int(l.done.Add(1)) == l.n {
			close(l.finished)
		}
	}()
	l.do(i)
}

func await(event <-chan struct{}) {
	for began := time.Now(); time.Since(began) < patience; runtime.Gosched() {
		for range 1000 {
			select {
			case <-event:
				return
			default:
			}
		}
	}
	<-event
}

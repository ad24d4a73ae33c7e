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
// some twenty of them, each about as long as it takes to wake a thread.
type crew struct {
	size    int
	current *loop
}

type loop struct {
	n           int64
	do          func(i int)
	taken, done atomic.Int64
	panicked    atomic.Pointer[any]
	finished    chan struct{} // closed when all n calls have ended
	followed    chan struct{} // closed when next is set; a nil next ends the series
	next        *loop
}

func newLoop(n int, do func(i int)) *loop {
	return &loop{n: int64(n), do: do, finished: make(chan struct{}), followed: make(chan struct{})}
}

// newCrew starts env's other threads. They stay until [crew.dismiss].
func newCrew(env interfaces.Env) *crew {
	c := &crew{env.Workers(), newLoop(0, nil)}
	for range c.size - 1 {
		go c.current.follow()
	}
	return c
}

func (c *crew) dismiss() { close(c.current.followed) }

// each calls do for each i below n, unless ctx has ended.
func (c *crew) each(ctx context.Context, n int, do func(i int)) error {
	if n == 0 || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	last, l := c.current, newLoop(n, do)
	if n > 1 {
		last.next, c.current = l, l
		close(last.followed)
	}
	l.work()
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

func (l *loop) follow() {
	for ; l != nil; l = l.next {
		l.work()
		await(l.followed)
	}
}

func (l *loop) work() {
	for i := l.taken.Add(1) - 1; i < l.n; i = l.taken.Add(1) - 1 {
		l.call(int(i))
	}
}

func (l *loop) call(i int) {
	defer func() {
		if cause := recover(); cause != nil {
			l.panicked.Store(new(cause))
		}
		if l.done.Add(1) == l.n {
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

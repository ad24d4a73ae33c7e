// Command ppilab predicts protein interactions and protein complexes.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict/memory"
	"github.com/ppilab/ppilab/interfaces"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitInvalid     = 2
	exitInterrupted = 130
)

// stopDeadline ends a run that is blocked where it cannot see that it was
// stopped, such as on stdin or in a long write. Plugins then exit by themselves.
const stopDeadline = 800 * time.Millisecond

var errInterrupted = errors.New("interrupted")

func main() {
	memory.LimitGarbage()
	ctx, stop := context.WithCancelCause(context.Background())
	a := &app{stop: stop}
	var once sync.Once
	exit := func(err error) { once.Do(func() { os.Exit(a.exitStatus(err)) }) }
	signals, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(signals, func() { stop(errInterrupted) })
	context.AfterFunc(ctx, func() {
		time.Sleep(stopDeadline)
		output.Abandon()
		time.AfterFunc(stopDeadline/8, func() { os.Exit(exitInterrupted) }) // if stderr is blocked too
		exit(context.Cause(ctx))
	})
	exit(a.execute(ctx))
}

func (a *app) execute(ctx context.Context) error {
	cmd, err := newRoot(a).ExecuteContextC(ctx)
	if err != nil && !a.started {
		err = interfaces.Invalidf("%w\nSee: %s --help", err, cmd.CommandPath())
	}
	if err = a.finish(err); err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return memory.Explain(err)
}

// exitStatus shows the error that ends the run, if there is one.
func (a *app) exitStatus(err error) int {
	if err == nil {
		return 0
	}
	a.console().Fail(err)
	switch {
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	case errors.Is(err, interfaces.ErrInvalid):
		return exitInvalid
	default:
		return exitFailed
	}
}

// Command ppilab predicts protein interactions and protein complexes.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitInvalid     = 2
	exitInterrupted = 130
)

// interruptDeadline ends a run that is blocked where it cannot see the
// interrupt, such as on stdin or in a long write. Plugins then exit by themselves.
const interruptDeadline = 800 * time.Millisecond

func main() {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		time.Sleep(interruptDeadline)
		output.Abandon()
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx))
}

func run(ctx context.Context) int {
	a := &app{}
	cmd, err := newRoot(a).ExecuteContextC(ctx)
	if err != nil && !a.started {
		err = interfaces.Invalidf("%w\nSee: %s --help", err, cmd.CommandPath())
	}
	if err != nil && ctx.Err() != nil {
		err = context.Canceled
	}
	switch err = a.finish(err); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.console().Fail(errors.New("interrupted"))
		return exitInterrupted
	case errors.Is(err, interfaces.ErrInvalid):
		a.console().Fail(err)
		return exitInvalid
	default:
		a.console().Fail(err)
		return exitFailed
	}
}

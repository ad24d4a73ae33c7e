package interfaces

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Env is what the host lends a plugin. A plugin's struct embeds it. The zero
// value works: seed 0, one thread, no limit on memory, and nobody listening.
type Env struct {
	Seed    uint64
	Threads int
	Memory  int64 // bytes that the run may use; 0 if unknown
	Sink    Sink
	// WantsExamples asks a learner to record its training table under [TrainingTable].
	WantsExamples bool
}

// The names under which learners record what the host has a use for.
const (
	// Importances has the columns feature and importance.
	Importances = "importances"
	// TrainingTable has a row for each example, and a column for each feature.
	TrainingTable = "training"
)

// A Sink hears what a plugin has to tell. It is safe for concurrent use.
type Sink interface {
	Progress(stage string, done, total int)
	Note(text string)
	Record(name string, table Table)
}

// Progress says that done of the total steps of a stage are finished. It is
// cheap, so call it as often as is convenient.
func (e Env) Progress(stage string, done, total int) {
	if e.Sink != nil {
		e.Sink.Progress(stage, done, total)
	}
}

// Notef tells the user something in one line.
func (e Env) Notef(format string, args ...any) {
	if e.Sink != nil {
		e.Sink.Note(fmt.Sprintf(format, args...))
	}
}

// Record hands over a small table, such as learned weights, which the host shows
// and stores with the result.
func (e Env) Record(name string, table Table) {
	if e.Sink != nil {
		e.Sink.Record(name, table)
	}
}

// Rand returns the generator of one stream of the seed. Giving each piece of
// work its own stream makes the result independent of the thread count.
func (e Env) Rand(stream int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], e.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(stream))
	// ChaCha8 separates neighbouring seeds and streams; PCG is faster to draw from.
	mixer := rand.NewChaCha8(key)
	return rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
}

// CheckMemory refuses a job that needs more bytes than the run may use. The
// message names the job and ends with the remedy.
func (e Env) CheckMemory(bytes float64, job, remedy string) error {
	if e.Memory > 0 && bytes > float64(e.Memory) {
		return Invalidf("%s needs %.3g GB of memory and %.3g GB can be used; %s", job, bytes/1e9, float64(e.Memory)/1e9, remedy)
	}
	return nil
}

// Workers returns the number of goroutines that [Env.Parallel] may use.
func (e Env) Workers() int { return max(e.Threads, 1) }

// Parallel calls do for each i below n, with a worker number below
// [Env.Workers] that no other running call has. It stops at the first error or
// panic, or when ctx ends.
func (e Env) Parallel(ctx context.Context, n int, do func(worker, i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				stop(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if err := do(worker, i); err != nil {
				stop(err)
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(e.Workers(), n); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return context.Cause(ctx)
}

// ParallelRanges is [Env.Parallel] over the ranges of at most size items that
// make up n. The ranges do not depend on the thread count.
func (e Env) ParallelRanges(ctx context.Context, n, size int, do func(worker, start, end int) error) error {
	return e.Parallel(ctx, (n+size-1)/size, func(worker, i int) error {
		return do(worker, i*size, min((i+1)*size, n))
	})
}

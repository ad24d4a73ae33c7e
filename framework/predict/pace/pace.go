// Package pace tells early how long it will take to go through a score matrix,
// and refuses what would take most of a day.
package pace

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// trial is how long the work runs before its pace is judged.
	trial = 5 * time.Second
	// The time that is left is pointed out above long, and refused above tooLong.
	long    = 5 * time.Minute
	tooLong = 6 * time.Hour
)

// A Job is work that asks a matrix for rows.
type Job struct {
	// Name and Remedy begin and end the refusal.
	Name, Remedy string
	// Scores is how many it will ask for, as [Scores] counts them.
	Scores float64
}

// Scores returns the number of scores that are read from blocks of a matrix of size n.
func Scores(n int, blocks ...interfaces.Block) (scores float64) {
	for _, block := range blocks {
		scores += float64(block.Len()) * (float64(n) - float64(block.FirstColumn(block.Start)+block.FirstColumn(block.End-1))/2)
	}
	return scores
}

// Watch returns m with a Rows that fails once the job is seen to be too slow.
func (j Job) Watch(env interfaces.Env, m interfaces.Matrix) interfaces.Matrix {
	return &watched{Matrix: m, job: j, env: env, began: time.Now()}
}

type watched struct {
	interfaces.Matrix
	job   Job
	env   interfaces.Env
	began time.Time
	done  atomic.Int64
	note  sync.Once
}

func (w *watched) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if err := w.Matrix.Rows(ctx, block, dst); err != nil {
		return err
	}
	done, elapsed := float64(w.done.Add(int64(Scores(w.Size(), block)))), time.Since(w.began)
	if elapsed < trial {
		return nil
	}
	hoursLeft := elapsed.Hours() * (w.job.Scores - done) / done
	if hoursLeft > tooLong.Hours() {
		return interfaces.Invalidf("%s would take about %.0f hours; %s", w.job.Name, hoursLeft, w.job.Remedy)
	}
	if hoursLeft > long.Hours() {
		w.note.Do(func() { w.env.Notef("%s will take about %.0f minutes", w.job.Name, 60*hoursLeft) })
	}
	return nil
}

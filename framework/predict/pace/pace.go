// Package pace tells early how long it will take to go through a score matrix,
// and refuses what would take most of a day.
package pace

import (
	"context"
	"sync"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// trial is how long the work runs before its pace is judged.
	trial = 5 * time.Second
	// The time that is left is pointed out above long, and refused above tooLong.
	long    = 5 * time.Minute
	tooLong = 6 * time.Hour

	// A block of a slow method could take hours, so the first calls ask for about a
	// row. Each one that is quick lets the next be much larger, and any other twice as large.
	firstScores = 1000
	quick       = 100 * time.Millisecond
	quickGrowth = 32
)

// A Job is work that asks a matrix for scores.
type Job struct {
	// Name and Remedy begin and end the refusal.
	Name, Remedy string
	// Scores is how many it will ask for, as [Scores] counts them. A job of none is not watched.
	Scores float64
}

// Scores returns the number of scores that are read from blocks of a matrix of size n.
func Scores(n int, blocks ...interfaces.Block) (scores float64) {
	for _, block := range blocks {
		scores += float64(block.Len()) * (float64(n) - float64(block.FirstColumn(block.Start)+block.FirstColumn(block.End-1))/2)
	}
	return scores
}

// Watch returns m with a Rows and an Entries that fail once the job is seen to be too slow.
func (j Job) Watch(env interfaces.Env, m interfaces.Matrix) interfaces.Matrix {
	if j.Scores == 0 {
		return m
	}
	return &watched{Matrix: m, job: j, env: env, allowed: firstScores}
}

type watched struct {
	interfaces.Matrix
	job Job
	env interfaces.Env

	mutex   sync.Mutex
	allowed float64 // scores in one call
	// The clock starts after the first call, which may have loaded a model.
	began time.Time
	done  float64
	noted bool
}

func (w *watched) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := w.Size()
	return w.inPieces(block.Len(), n, func(start, end int) (float64, error) {
		piece := interfaces.Block{Start: block.Start + start, End: block.Start + end, Upper: block.Upper}
		return Scores(n, piece), w.Matrix.Rows(ctx, piece, dst[start*n:end*n])
	})
}

func (w *watched) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return w.inPieces(len(pairs), 1, func(start, end int) (float64, error) {
		return float64(end - start), w.Matrix.Entries(ctx, pairs[start:end], dst[start:end])
	})
}

// inPieces asks for items that have up to so many scores each.
func (w *watched) inPieces(items, each int, ask func(start, end int) (scores float64, err error)) error {
	for start := 0; start < items; {
		w.mutex.Lock()
		end := start + int(min(max(1, w.allowed/float64(each)), float64(items-start)))
		w.mutex.Unlock()
		asked := time.Now()
		scores, err := ask(start, end)
		if err != nil {
			return err
		}
		if err := w.judge(scores, float64((end-start)*each), time.Since(asked)); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (w *watched) judge(scores, size float64, took time.Duration) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.allowed = max(w.allowed, 2*size); took < quick {
		w.allowed = max(w.allowed, quickGrowth*size)
	}
	if w.began.IsZero() {
		w.began = time.Now()
		return nil
	}
	w.done += scores
	elapsed := time.Since(w.began)
	if elapsed < trial {
		return nil
	}
	hoursLeft := elapsed.Hours() * (w.job.Scores - w.done) / w.done
	if hoursLeft > tooLong.Hours() {
		return interfaces.Invalidf("%s would take about %.0f hours; %s", w.job.Name, hoursLeft, w.job.Remedy)
	}
	if hoursLeft > long.Hours() && !w.noted {
		w.noted = true
		w.env.Notef("%s will take about %.0f minutes", w.job.Name, 60*hoursLeft)
	}
	return nil
}

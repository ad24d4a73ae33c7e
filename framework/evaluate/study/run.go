package study

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/predict"
)

const lockRetry = 50 * time.Millisecond

// Run computes each cell that has no result yet, and then those that failed
// before. A cell that fails is recorded as such, and is no error of Run's.
func (p *Plan) Run(ctx context.Context) error {
	if err := p.makeFolders(cellFolder, lockFolder); err != nil {
		return err
	}
	open := p.unfinished()
	total := len(open)
	if p.setup.Cell == 0 {
		p.env().Notef("%d cells, %d to run", len(p.jobs), total)
	}
	// A cell that another process holds is put off, and waited for at the end.
	for _, wait := range []bool{false, true} {
		var held []*job
		for i, j := range open {
			p.env().Progress("cells", total-len(open)+i-len(held), total)
			if settled, err := p.settle(ctx, j, wait); err != nil {
				return err
			} else if !settled {
				held = append(held, j)
			}
		}
		open = held
	}
	p.env().Progress("cells", total, total)
	return nil
}

// unfinished returns one job for each slot without a good result.
func (p *Plan) unfinished() []*job {
	byStatus, seen := map[status][]*job{}, map[*slot]bool{}
	for _, j := range p.jobs {
		if !seen[j.slot] {
			seen[j.slot], byStatus[j.status()] = true, append(byStatus[j.status()], j)
		}
	}
	return slices.Concat(byStatus[pending], byStatus[failed])
}

// settle computes and stores the cell under its lock, which the system frees when a process dies.
func (p *Plan) settle(ctx context.Context, j *job, wait bool) (bool, error) {
	lock := flock.New(p.path(lockFolder, j.key))
	defer lock.Close()
	locked, err := lock.TryLock()
	if !locked && err == nil && wait {
		p.env().Notef("waiting for another process to finish %s", j.cell)
		locked, err = lock.TryLockContext(ctx, lockRetry)
	}
	if !locked {
		return false, err
	}
	if j.result = p.read(j.key); j.status() == done {
		return true, nil
	}
	computed, err := p.compute(ctx, j)
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	if err != nil {
		computed = &result{details: details{Failure: err.Error()}}
		p.env().Notef("%s failed: %v", j.cell, err)
	}
	computed.Threads = p.setup.Run.Threads
	// Reading it back gives this run the very values that a resumed one would have.
	if err := p.write(j, computed); err != nil {
		return false, err
	}
	j.result = p.read(j.key)
	return true, nil
}

// compute runs the cell in processes of its own.
func (p *Plan) compute(ctx context.Context, j *job) (*result, error) {
	if limit := p.study.timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %v; the config's timeout sets the limit", limit))
		defer cancel()
	}
	plugins, spec, err := p.host.Afresh(ctx, j.spec)
	if err != nil {
		return nil, err
	}
	defer plugins.Close()
	method := predict.Method{Spec: spec, Builder: plugins.Builder(), Run: p.setup.Run, Listener: p.setup.Listener}
	try := j.tryLinks
	if j.job == predict.FindComplexes {
		try = j.tryComplexes
	}
	found, err := try(ctx, method)
	// The clock decides, since a plugin may report the deadline before ctx does.
	if deadline, limited := ctx.Deadline(); err != nil && limited && !time.Now().Before(deadline) {
		<-ctx.Done()
		return nil, context.Cause(ctx)
	}
	plugins.Close() // only now has all that a plugin printed arrived
	if err != nil {
		return nil, plugins.Explain(err)
	}
	found.measures = append(found.measures, stats.Measure{Metric: "peak_mb", Value: float64(plugins.PeakMemory()) / 1e6})
	return found, nil
}

func (j *job) tryLinks(ctx context.Context, method predict.Method) (*result, error) {
	held, err := j.data.linkProtocol(j.comparison).Split(j.data.Dataset.Network, method.Run.Seed, j.repeat)
	if err != nil {
		return nil, err
	}
	trial, err := evaluate.Links(ctx, method, j.data.Dataset, held, j.repeat)
	if err != nil {
		return nil, err
	}
	all := trial.Scores[0]
	return &result{
		measures: stats.OfLinks(trial, j.scheme).Measures, curve: all.Curve, records: trial.Records,
		details: details{Split: countSplit(held), PrecisionAt: all.PrecisionAt, Reconnection: all.Reconnection},
	}, nil
}

func (j *job) tryComplexes(ctx context.Context, method predict.Method) (*result, error) {
	held, err := j.protocol.Split(j.data.Dataset.Complexes, method.Run.Seed, j.repeat)
	if err != nil {
		return nil, err
	}
	trial, err := evaluate.Complexes(ctx, method, j.data.Dataset, held, j.data.request.MinSize, j.repeat)
	if err != nil {
		return nil, err
	}
	return &result{measures: stats.OfComplexes(trial).Measures, records: trial.Records}, nil
}

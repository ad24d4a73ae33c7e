package study

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

const lockRetry = 50 * time.Millisecond

// Run computes each cell that has no result yet, and then those that failed
// before. A cell that fails is recorded as such, and is no error of Run's.
// Rerun names methods or parts whose results are deleted first.
func (p *Plan) Run(ctx context.Context, rerun []string) error {
	if err := p.forget(rerun); err != nil {
		return err
	}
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
			if finished, err := p.runLocked(ctx, j, wait); err != nil {
				return err
			} else if !finished {
				held = append(held, j)
			}
		}
		open = held
	}
	p.env().Progress("cells", total, total)
	return nil
}

// forget deletes the results of the methods of these names, and of those that have
// such a plugin as a part, so that they run again. Shared embeddings go with them.
func (p *Plan) forget(names []string) error {
	var chosen []*job
	for _, name := range names {
		jobs := where(p.jobs, func(j *job) bool { return j.isCalled(name) })
		if len(jobs) == 0 && p.setup.Cell == 0 {
			return interfaces.Invalidf("--rerun: no method or part is called %q; `ppilab bench plan` lists the methods", name)
		}
		chosen = append(chosen, jobs...)
	}
	if len(chosen) == 0 {
		return nil
	}
	stale, _ := filepath.Glob(p.path(cacheFolder, "*.arrow"))
	for _, j := range chosen {
		stale, j.result = append(stale, cellPath(p.setup.Folder, j.key)), nil
	}
	for _, path := range stale {
		if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}

func (j *job) isCalled(name string) bool {
	general, _, _ := strings.Cut(j.variant.name, " (")
	names := []string{j.variant.name, general}
	for _, spec := range j.specs {
		for _, part := range spec.All() {
			names = append(names, part.Name, part.Plugin)
		}
	}
	return slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
}

// unfinished returns one job for each slot without a good result.
func (p *Plan) unfinished() []*job {
	byStatus, seen := map[status][]*job{}, map[*slot]bool{}
	for _, j := range p.jobs {
		if !seen[j.slot] {
			seen[j.slot], byStatus[j.status()] = true, append(byStatus[j.status()], j)
		}
	}
	return slices.Concat(byStatus[pending], byStatus[outdated], byStatus[failed])
}

// runLocked computes and stores the cell under its lock, which the system frees when a process
// dies. Unless it may wait, it reports false if another process holds that.
func (p *Plan) runLocked(ctx context.Context, j *job, wait bool) (bool, error) {
	// The umask decides who else may resume the study.
	lock := flock.New(p.path(lockFolder, j.key+".lock"), flock.SetPermissions(0o666))
	defer lock.Close()
	locked, err := lock.TryLock()
	if !locked && err == nil && wait {
		p.env().Notef("waiting for another process to finish %s", j.cell)
		locked, err = lock.TryLockContext(ctx, lockRetry)
	}
	if !locked {
		return false, err
	}
	if j.result = readCell(p.setup.Folder, j.key); j.status() == done {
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
	computed.Threads, computed.Revision = p.setup.Run.Threads, revision
	// Reading it back gives this run the very values that a resumed one would have.
	if err := p.write(j, computed); err != nil {
		return false, err
	}
	j.result = readCell(p.setup.Folder, j.key)
	return true, nil
}

// compute runs the cell in processes of its own.
func (p *Plan) compute(ctx context.Context, j *job) (*result, error) {
	if limit := p.study.timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %v; the config's timeout sets the limit", limit))
		defer cancel()
	}
	if j.predicted != nil {
		trial, err := j.bench.Try(ctx, p.entrant(j, nil, nil), j.repeat)
		return resultOf(trial), err
	}
	const param = "points"
	together := &catalog.Spec{Plugin: j.specs[0].Plugin, Origin: j.specs[0].Origin, Parts: map[string][]*catalog.Spec{param: j.specs}}
	plugins, together, err := p.setup.Host.Afresh(ctx, together)
	if err != nil {
		return nil, err
	}
	defer plugins.Close()
	trial, err := j.bench.Try(ctx, p.entrant(j, plugins, together.Parts[param]), j.repeat)
	// The clock decides, since a plugin may report the deadline before ctx does.
	if deadline, limited := ctx.Deadline(); err != nil && limited && !time.Now().Before(deadline) {
		<-ctx.Done()
		return nil, context.Cause(ctx)
	}
	plugins.Close() // only now has all that a plugin printed arrived
	if err != nil {
		return nil, plugins.Explain(err)
	}
	trial.Measures = append(trial.Measures, stats.Measure{Metric: "peak_mb", Value: float64(plugins.PeakMemory()) / 1e6})
	return resultOf(trial), nil
}

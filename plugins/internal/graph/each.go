package graph

import (
	"context"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
)

// Map returns do(tool, i) for each i below n. It runs in parallel, makes one
// tool for each thread, such as a [Scanner], and reports progress as stage.
func Map[Tool, Result any](
	ctx context.Context, env interfaces.Env, stage string, n int,
	newTool func() Tool, do func(tool Tool, i int) Result,
) ([]Result, error) {
	tools, results := make([]*Tool, env.Workers()), make([]Result, n)
	var done atomic.Int64
	err := env.ParallelRanges(ctx, n, proteinsPerTask, func(worker, start, end int) error {
		if tools[worker] == nil {
			tool := newTool()
			tools[worker] = &tool
		}
		for i := start; i < end && ctx.Err() == nil; i++ {
			results[i] = do(*tools[worker], i)
		}
		env.Progress(stage, int(done.Add(int64(end-start))), n)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Scan is [Map] with a [Scanner] of g as the tool.
func Scan[Result any](
	ctx context.Context, env interfaces.Env, stage string, g *interfaces.Sparse, n int,
	do func(scanner *Scanner, i int) Result,
) ([]Result, error) {
	return Map(ctx, env, stage, n, func() *Scanner { return NewScanner(g) }, do)
}

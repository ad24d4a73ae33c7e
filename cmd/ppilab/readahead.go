package main

import (
	"context"
	"os"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/framework/input"
)

// readAhead starts on the files while the plugins start, which for a small job takes as long as
// the work. [files.load] takes up the result, and stop abandons it if that has not happened.
func (f *files) readAhead(ctx context.Context) (stop func()) {
	request := f.request
	if request.DependsOnPlugins() || slices.ContainsFunc(request.Paths(), mayBlock) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	read := sync.OnceValues(func() (*input.Loaded, error) { return input.Load(ctx, request) })
	go read() //nolint:errcheck // the result is kept for the next call
	f.ahead = read
	return func() {
		cancel()
		_, _ = read() // a reader may have temporary files to remove
	}
}

// mayBlock reports whether reading could wait for ever, as on stdin or a pipe.
func mayBlock(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular()
}

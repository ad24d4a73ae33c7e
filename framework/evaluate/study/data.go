package study

import (
	"context"
	"fmt"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
)

// A benchmark remembers the parts of its cells' keys that are slow to compute.
type benchmark struct {
	*evaluate.Benchmark
	identity string
	digests  map[string]string
}

// benchmark reads the comparison's files, unless another has read them in the same way.
func (p *planner) benchmark(ctx context.Context, c *comparison) (*benchmark, error) {
	if b := p.benchmarks[c]; b != nil {
		return b, nil
	}
	request, judged := c.Reading()
	request.Declared, request.NoSearch = p.setup.Host.Catalog.Inputs(), request.NoSearch && !c.readsBLAST
	loaded, err := p.load(ctx, request, judged)
	if err != nil {
		return nil, err
	}
	bench, err := c.On(ctx, p.env(), loaded)
	if err != nil {
		return nil, err
	}
	p.showNotes(loaded)
	for _, note := range bench.TestNotes() {
		// An evaluation tells them with the rest of its first split.
		if note = c.Test + ": " + note; !p.study.single && !p.shown[note] {
			p.shown[note], p.fileNotes = true, append(p.fileNotes, note)
			p.env().Notef("%s", note)
		}
	}
	c.Split, p.benchmarks[c] = bench.Split, &benchmark{Benchmark: bench, digests: map[string]string{}}
	return p.benchmarks[c], nil
}

func (p *planner) load(ctx context.Context, request input.Request, judged input.Judged) (*input.Loaded, error) {
	key := fmt.Sprintf("%#v %q", request, judged)
	if p.loaded[key] == nil {
		request.Announce = p.env().Notef
		loaded, err := input.LoadJudged(ctx, request, judged)
		if err != nil {
			return nil, err
		}
		p.loaded[key], p.sources = loaded, append(p.sources, loaded)
		p.showNotes(loaded)
	}
	return p.loaded[key], nil
}

// showNotes shows the notes on each file once, though it may be read for several comparisons.
func (p *planner) showNotes(loaded *input.Loaded) {
	for notes := loaded.Notes; len(notes) > 0; {
		// A file's summary is followed by its details, which are indented.
		end := 1
		for end < len(notes) && strings.HasPrefix(notes[end], " ") {
			end++
		}
		if text := strings.Join(notes[:end], "\n"); !p.shown[text] {
			p.shown[text], p.fileNotes = true, append(p.fileNotes, notes[:end]...)
			for _, note := range notes[:end] {
				p.env().Notef("%s", note)
			}
		}
		notes = notes[end:]
	}
}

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
	p.tell(loaded)
	for _, note := range bench.TestNotes() {
		// An evaluation tells them with the rest of its first split.
		if note = c.Test + ": " + note; !p.study.single && !p.told[note] {
			p.told[note], p.fileNotes = true, append(p.fileNotes, note)
			p.env().Notef("%s", note)
		}
	}
	c.Split, p.benchmarks[c] = bench.Split, &benchmark{Benchmark: bench, digests: map[string]string{}}
	return p.benchmarks[c], nil
}

func (p *planner) load(ctx context.Context, request input.Request, judged input.Judged) (*input.Loaded, error) {
	way := fmt.Sprintf("%#v %q", request, judged)
	if p.loaded[way] == nil {
		request.Announce = p.env().Notef
		loaded, err := input.LoadJudged(ctx, request, judged)
		if err != nil {
			return nil, err
		}
		p.loaded[way], p.sources = loaded, append(p.sources, loaded)
		p.tell(loaded)
	}
	return p.loaded[way], nil
}

// tell passes on what reading has had to say. Two ways of reading share most of their files.
func (p *planner) tell(loaded *input.Loaded) {
	for notes := loaded.Notes; len(notes) > 0; {
		// A file's summary is followed by its details, which are indented.
		end := 1
		for end < len(notes) && strings.HasPrefix(notes[end], " ") {
			end++
		}
		if text := strings.Join(notes[:end], "\n"); !p.told[text] {
			p.told[text], p.fileNotes = true, append(p.fileNotes, notes[:end]...)
			for _, note := range notes[:end] {
				p.env().Notef("%s", note)
			}
		}
		notes = notes[end:]
	}
}

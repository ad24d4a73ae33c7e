package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// data is a data set as the cells of some comparisons see it.
type data struct {
	*input.Loaded
	request input.Request
	test    []interfaces.Pair
	digests map[string]string
}

// request reads the files as `ppilab evaluate` would.
func (c *comparison) request() input.Request {
	request := c.dataset.Request
	if c.job == predict.FindComplexes {
		return c.protocol.Reading(request)
	}
	// Known complexes would give test interactions away.
	request.MinSize = 0
	return request.Without(interfaces.Known)
}

// load reads the comparison's files, unless another has read them in the same way.
func (p *planner) load(ctx context.Context, c *comparison) (d *data, err error) {
	request, test := c.request(), ""
	if c.split == givenTest {
		test = c.dataset.Test
	}
	way := fmt.Sprintf("%#v %q", request, test)
	if p.loaded[way] != nil {
		return p.loaded[way], nil
	}
	d = &data{request: request, digests: map[string]string{}}
	if d.Loaded, err = input.Load(ctx, request); err != nil {
		return nil, err
	}
	if test != "" {
		if d.test, err = d.TestEdges(ctx, test); err != nil {
			return nil, err
		}
	}
	for _, note := range d.Notes {
		// Two ways of reading share most of their files.
		if !slices.Contains(p.fileNotes, note) {
			p.fileNotes = append(p.fileNotes, note)
			p.env().Notef("%s", note)
		}
	}
	p.loaded[way], p.sources = d, append(p.sources, d)
	return d, nil
}

// digest identifies what a method that reads these inputs is shown, and judged by.
func (d *data) digest(reads []interfaces.Input) (string, error) {
	name := fmt.Sprint(reads)
	if d.digests[name] == "" {
		shown, err := arrowio.Digest(d.Dataset.Only(append(slices.Clip(reads), interfaces.Known)))
		if err != nil {
			return "", err
		}
		d.digests[name] = hash(shown, d.test)
	}
	return d.digests[name], nil
}

func (d *data) linkProtocol(c *comparison) evaluate.LinkProtocol {
	return evaluate.LinkProtocol{Scheme: c.scheme, Test: d.test}
}

// checkSplit refuses a comparison whose data cannot be split as it asks, or has seen the test.
func (p *planner) checkSplit(ctx context.Context, c *comparison, d *data) error {
	if c.job == predict.FindComplexes {
		_, err := c.protocol.Split(d.Dataset.Complexes, p.setup.Run.Seed, 1)
		return err
	}
	protocol := d.linkProtocol(c)
	if _, err := protocol.Split(d.Dataset.Network, p.setup.Run.Seed, 1); err != nil {
		return err
	}
	return protocol.CheckVectors(ctx, d.request.Inputs[interfaces.GivenVectors], d.Dataset.Network, p.provenance(nil, []*data{d}))
}

package study

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A planner remembers what cells have in common.
type planner struct {
	*Plan
	loaded    map[string]*data
	data      map[*comparison]*data
	resolvers map[*variant]*catalog.Resolver
	resolved  map[resolution]resolved
	slots     map[string]*slot
}

type resolution struct {
	variant *variant
	data    *data
}

type resolved struct {
	spec   *catalog.Spec
	digest string // of the spec and the data that it reads
}

func (p *planner) add(ctx context.Context, c *cell) (err error) {
	d := p.data[c.comparison]
	if d == nil {
		c.dataset.Declared = p.host.Catalog.Inputs()
		if d, err = p.load(ctx, c.comparison); err != nil {
			return err
		}
		if err := p.checkSplit(ctx, c.comparison, d); err != nil {
			return err
		}
		p.data[c.comparison] = d
	}
	method, found := p.resolved[resolution{c.variant, d}]
	if !found {
		if method, err = p.resolve(ctx, c, d); err != nil {
			return fmt.Errorf("%s: %w", c.variant.name, err)
		}
		p.resolved[resolution{c.variant, d}] = method
	}
	if err := c.protocol.CheckMethod(method.spec); err != nil {
		return err
	}
	key := hash(cellFormat, provenance.Version, method.digest, c.split, d.request.MinSize, p.setup.Run.Seed, c.repeat)
	if p.slots[key] == nil {
		p.slots[key] = &slot{key: key}
	}
	p.jobs = append(p.jobs, &job{c, d, method.spec, p.slots[key]})
	return nil
}

func (p *planner) resolve(ctx context.Context, c *cell, d *data) (resolved, error) {
	if p.resolvers[c.variant] == nil {
		settings, err := catalog.ParseSettings(slices.Concat(p.setup.Settings, c.variant.settings)...)
		if err != nil {
			return resolved{}, err
		}
		if p.resolvers[c.variant], err = p.host.Catalog.With(settings); err != nil {
			return resolved{}, err
		}
	}
	resolver := p.resolvers[c.variant]
	resolver.MinSize = d.request.MinSize
	spec, err := c.job.Resolve(resolver, c.variant.use, d.Dataset.Inputs())
	if err != nil {
		return resolved{}, err
	}
	if !spec.Repeatable() {
		return resolved{}, interfaces.Invalidf("a study starts each plugin afresh, which it cannot do with a running server; give the plugin as a file")
	}
	if err := p.host.Validate(ctx, spec, p.setup.Run); err != nil {
		return resolved{}, err
	}
	shown, err := d.digest(spec.Reads)
	return resolved{spec, hash(spec.Key(), shown)}, err
}

// checkSettings refuses a method's own setting that changes nothing, since its
// name in the tables would then be untrue. A general one is only pointed out.
func (p *planner) checkSettings() error {
	unusedBy, checked := map[string]int{}, map[*variant]bool{}
	for _, j := range p.jobs {
		if checked[j.variant] {
			continue
		}
		checked[j.variant] = true
		own, _ := catalog.ParseSettings(j.variant.settings...)
		for _, setting := range p.resolvers[j.variant].Unused() {
			if _, isOwn := own[setting]; isOwn {
				return fmt.Errorf("%s: the setting %s changes nothing: the method does not use that plugin, or a preset fixes the value", j.variant.name, setting)
			}
			if unusedBy[setting]++; unusedBy[setting] == len(p.resolvers) {
				p.env().Notef("the setting %s changes nothing: no method uses that plugin, or a preset fixes the value", setting)
			}
		}
	}
	return nil
}

// noteUnread points out the side data that no method reads.
func (p *planner) noteUnread() {
	used := map[[2]string]bool{}
	for _, j := range p.jobs {
		for _, in := range append(slices.Clip(j.spec.Reads), interfaces.Known) {
			used[[2]string{j.dataset.Name, string(in)}] = true
		}
	}
	for _, c := range p.study.comparisons {
		for _, in := range c.dataset.Given() {
			if use := [2]string{c.dataset.Name, string(in)}; !used[use] {
				used[use] = true
				p.env().Notef("the data set %s has %s, but no method reads it", c.dataset.Name, in)
			}
		}
	}
}

func hash(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:16])
}

package study

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A planner remembers what cells have in common.
type planner struct {
	*Plan
	loaded     map[string]*input.Loaded
	benchmarks map[*comparison]*benchmark
	resolvers  map[*point]*catalog.Resolver
	checked    map[*variant]bool
	resolved   map[*variant]*resolved
	fileHashes map[string]string
	shown      map[string]bool
	models     map[string]*predict.ModelFile
}

func newPlanner(plan *Plan) *planner {
	return &planner{
		Plan: plan, shown: map[string]bool{},
		loaded: map[string]*input.Loaded{}, benchmarks: map[*comparison]*benchmark{}, resolvers: map[*point]*catalog.Resolver{},
		checked: map[*variant]bool{}, resolved: map[*variant]*resolved{}, fileHashes: map[string]string{}, models: map[string]*predict.ModelFile{},
	}
}

func (p *planner) checkMethod(ctx context.Context, c *cell) error {
	if p.checked[c.variant] {
		return nil
	}
	p.checked[c.variant] = true
	possible, err := p.resolve(ctx, c, c.Request.Possible())
	if err == nil && catalog.AnyReads(possible.specs, interfaces.BLAST) {
		c.readsBLAST = true
	}
	return err
}

func (p *planner) add(ctx context.Context, c *cell) error {
	b, err := p.benchmark(ctx, c.comparison)
	if err != nil {
		return err
	}
	r := p.resolved[c.variant]
	if r == nil {
		if c.variant.isDefault {
			c.variant.use = c.Job.DefaultFor(b.Dataset.Inputs())
			c.variant.name = c.variant.use
		}
		if r, err = p.resolve(ctx, c, b.Dataset.Inputs()); err == nil && c.variant.predicted != "" {
			r.predicted, err = b.ReadPredicted(ctx, c.variant.predicted, c.repeats)
			p.showNotes(b.Loaded)
		}
		if err != nil {
			return err
		}
		if file := p.models[c.variant.model]; file != nil {
			r.model, b.Loaded.Files = file.Model, append(b.Loaded.Files, file.File)
		}
		p.resolved[c.variant] = r
	}
	p.jobs = append(p.jobs, &job{cell: c, bench: b, resolved: r})
	return nil
}

// resolve drops the points that give a method that an earlier one gave.
func (p *planner) resolve(ctx context.Context, c *cell, given []interfaces.Input) (*resolved, error) {
	r, seen := &resolved{}, map[string]bool{}
	for i := range c.variant.points {
		point := &c.variant.points[i]
		spec, err := p.resolvePoint(ctx, c, point, given)
		if err != nil {
			return nil, p.study.at(c.variant.name, err)
		}
		if !seen[spec.Key()] {
			seen[spec.Key()], r.specs, r.labels = true, append(r.specs, spec), append(r.labels, point.label)
		}
	}
	return r, nil
}

func (p *planner) resolvePoint(ctx context.Context, c *cell, point *point, given []interfaces.Input) (*catalog.Spec, error) {
	if p.resolvers[point] == nil {
		settings, err := catalog.ParseSettings(slices.Concat(p.setup.Settings, point.settings)...)
		if err != nil {
			return nil, err
		}
		if p.resolvers[point], err = p.setup.Host.Catalog.With(settings); err != nil {
			return nil, err
		}
		p.resolvers[point].MinSize = c.Request.MinSize
	}
	spec, err := p.specOf(c, p.resolvers[point], given)
	if err != nil {
		return nil, err
	}
	if p.setup.Folder != "" {
		if !spec.Repeatable() {
			return nil, interfaces.Invalidf("a study must know when a plugin's code changes, and this server does not say; give the plugin as a file")
		}
		if err := p.pinFiles(spec); err != nil {
			return nil, err
		}
	}
	if err := c.CheckMethod(spec); err != nil {
		return nil, err
	}
	return spec, p.setup.Host.Validate(ctx, spec, p.setup.Run)
}

func (p *planner) specOf(c *cell, resolver *catalog.Resolver, given []interfaces.Input) (spec *catalog.Spec, err error) {
	path := c.variant.model
	if path == "" {
		return c.Job.Resolve(resolver, c.variant.use, given)
	}
	if p.models[path] == nil {
		if p.models[path], err = predict.ReadModel(path); err != nil {
			return nil, err
		}
	}
	if spec, err = c.Job.Restore(resolver, p.models[path], given); err == nil {
		pin(spec, p.models[path].SHA256)
	}
	return spec, err
}

// checkSettings refuses a method's own setting that changes nothing, since its
// name in the tables would then be untrue. A general one is only pointed out.
func (p *planner) checkSettings() error {
	const why = "does not use that plugin, or a preset fixes the value"
	unusedBy, hasGrid, usesGrid := map[string]int{}, false, false
	for _, j := range where(p.jobs, func(j *job) bool { return j.repeat == 1 }) {
		hasGrid, usesGrid = hasGrid || len(j.variant.points) > 1, usesGrid || len(j.specs) > 1
		for i, point := range j.variant.points {
			own, _ := catalog.ParseSettings(point.settings...)
			for _, setting := range p.resolvers[&j.variant.points[i]].Unused() {
				switch _, isOwn := own[setting]; {
				case isOwn && !p.study.single:
					return interfaces.Invalidf("%s: the setting %s changes nothing: the method %s", j.variant.name, setting, why)
				case !isOwn:
					if unusedBy[setting]++; unusedBy[setting] == len(p.resolvers) {
						p.env().Notef("the setting %s changes nothing: no chosen method uses that plugin, or a preset fixes the value", setting)
					}
				}
			}
		}
	}
	if p.study.single && hasGrid && !usesGrid {
		return interfaces.Invalidf("--grid changes nothing: each chosen method %s", why)
	}
	return nil
}

// noteUnread points out the side data that neither a method nor a split reads.
func (p *planner) noteUnread() {
	used := map[[2]string]bool{}
	for _, j := range p.jobs {
		reads := append(readBy([]*job{j}), interfaces.Known)
		switch scheme, _ := split.Parse(j.Split); scheme.Kind {
		case split.Families:
			reads = append(reads, interfaces.BLAST)
		case split.Baits:
			reads = append(reads, interfaces.Baits, interfaces.Purifications)
		}
		if slices.Contains(reads, interfaces.BLAST) && j.Request.Searches() {
			reads = append(reads, interfaces.Sequences)
		}
		for _, in := range reads {
			used[[2]string{j.dataset, string(in)}] = true
		}
	}
	for _, c := range p.study.comparisons {
		for _, in := range c.Request.ForMethods() {
			switch use := [2]string{c.dataset, string(in)}; {
			case used[use]:
			case p.study.single:
				p.env().Notef("%s was given, but no chosen method reads it", input.Flag(in))
			default:
				used[use] = true
				p.env().Notef("the data set %s has %s, but no method reads it", c.dataset, in)
			}
		}
	}
}

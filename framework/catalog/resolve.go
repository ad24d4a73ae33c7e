package catalog

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// maxDepth is far above any real tree; it stops a plugin that is its own part.
const maxDepth = 12

// minSizeParam is the parameter through which --min-size reaches predictors.
const minSizeParam = "min_size"

// A Resolver applies one user's settings to a catalog.
type Resolver struct {
	// MinSize, unless 0, replaces the default of every parameter min_size.
	MinSize int

	catalog  *Catalog
	settings []assignment
	presets  map[string]interfaces.Preset
	used     map[string]bool
}

// With checks every setting, used or not, and returns their resolver.
func (c *Catalog) With(settings Settings) (*Resolver, error) {
	r := &Resolver{catalog: c, presets: map[string]interfaces.Preset{}, used: map[string]bool{}}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		name, param, _ := strings.Cut(key, ".")
		if param != useKey {
			r.settings = append(r.settings, assignment{key, settings[key], key})
			continue
		}
		if err := interfaces.CheckName(name); err != nil {
			return nil, err
		}
		if _, taken := c.entries[name]; taken {
			return nil, interfaces.Invalidf("%s: %q is already a plugin or preset; choose another name", key, name)
		}
		r.presets[name] = interfaces.Preset{Name: name, Use: settings[key]}
	}
	for _, a := range r.settings {
		if err := r.check(a.key, a.value); err != nil {
			return nil, fmt.Errorf("%s: %w", a.key, err)
		}
	}
	return r, nil
}

func (r *Resolver) check(key, value string) error {
	name, rest, _ := strings.Cut(key, ".")
	c, err := r.chain(name)
	if err != nil {
		return err
	}
	if strings.Contains(rest, ".") {
		return r.check(rest, value)
	}
	param, err := findParam(c.plugin, rest)
	if err == nil && !param.IsPart() {
		_, err = param.Canonical(value)
	}
	return err
}

// Names returns the sorted names of all plugins and presets, the user's too.
func (r *Resolver) Names() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(r.catalog.Names(), maps.Keys(r.presets))))
}

// Unused returns the settings that have changed nothing resolved so far.
func (r *Resolver) Unused() []string {
	var unused []string
	for _, a := range r.settings {
		if !r.used[a.setting] {
			unused = append(unused, a.setting)
		}
	}
	return unused
}

// Resolve returns the tree of parts that a name stands for, when the data holds
// the given inputs.
func (r *Resolver) Resolve(name string, given []interfaces.Input) (*Spec, error) {
	return r.resolve(name, given, nil, 0)
}

type missingInputError struct {
	plugin string
	input  interfaces.Input
}

func (e missingInputError) Error() string {
	return fmt.Sprintf("%s needs data that was not given; add --%s FILE", e.plugin, e.input)
}

func (missingInputError) Unwrap() error { return interfaces.ErrInvalid }

func (r *Resolver) resolve(name string, given []interfaces.Input, inherited []assignment, depth int) (*Spec, error) {
	if depth > maxDepth {
		return nil, interfaces.Invalidf("parts are nested more than %d deep; is %s a part of itself?", maxDepth, name)
	}
	c, err := r.chain(name)
	if err != nil {
		return nil, err
	}
	spec := &Spec{
		Name: strings.ToLower(name), Plugin: c.plugin.Name, Kind: c.plugin.Kind, Version: c.plugin.Version, Citation: c.plugin.Citation,
		Predicts: c.plugin.Predicts, Origin: c.origin, Params: map[string]string{}, Parts: map[string][]*Spec{},
	}
	for _, in := range c.plugin.Requires {
		if !slices.Contains(given, in) {
			return nil, missingInputError{spec.Name, in}
		}
	}
	layers := r.layers(c, inherited)
	below := slices.Concat(inherited, layers)
	reads := slices.Concat(c.plugin.Requires, c.plugin.Optional)
	for _, param := range c.plugin.Params {
		if param.Name == minSizeParam && r.MinSize > 0 {
			param.Default = strconv.Itoa(r.MinSize)
		}
		text, err := r.value(param, layers)
		switch {
		case err != nil:
		case param.IsPart():
			spec.Parts[param.Name], err = r.resolveParts(param, text, given, below, depth+1)
		default:
			spec.Params[param.Name], err = param.Canonical(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", spec.Name, param.Name, err)
		}
		for _, part := range spec.Parts[param.Name] {
			reads = append(reads, part.Reads...)
		}
	}
	spec.Reads = slices.DeleteFunc(interfaces.Inputs(), func(in interfaces.Input) bool {
		return !slices.Contains(reads, in) || !slices.Contains(given, in)
	})
	return spec, nil
}

func (r *Resolver) resolveParts(param interfaces.Param, text string, given []interfaces.Input, inherited []assignment, depth int) ([]*Spec, error) {
	parts := []*Spec{}
	for _, item := range param.Items(text) {
		name, optional := strings.CutSuffix(item, "?")
		if strings.EqualFold(name, interfaces.None) {
			return nil, interfaces.Invalidf("it cannot be none; name a %s", param.Type)
		}
		part, err := r.resolve(name, given, inherited, depth)
		if optional && (param.List || param.Nullable) && errors.As(err, &missingInputError{}) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if part.Kind != interfaces.Kind(param.Type) {
			return nil, interfaces.Invalidf("%s is of the kind %s, but the kind %s is needed", part.Name, part.Kind, param.Type)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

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
		name, isPreset := strings.CutSuffix(key, "."+useKey)
		if !isPreset {
			r.settings = append(r.settings, assignment{key, settings[key], key})
			continue
		}
		if strings.Contains(name, ".") {
			return nil, interfaces.Invalidf("%q cannot be a preset's name, since a dot ends a name in a setting; call it %s", name, strings.ReplaceAll(name, ".", "_"))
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

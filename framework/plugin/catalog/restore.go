package catalog

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Restore returns the tree that a saved model names, served by this catalog's
// plugins. The tree comes from a user's file, so all of it is checked, and what a
// plugin can do is taken from the plugin. Free text could name a file or a piece of
// code, so for an outside plugin it must be the default, or be set by the user too.
// The plugins that are served with the one called builtin take a file only in a
// parameter without a default, and keep what they read in their state.
func (r *Resolver) Restore(saved *Spec, builtin string) (*Spec, error) {
	return r.restore(saved, r.catalog.entries[builtin].origin, nil, 0)
}

func (r *Resolver) restore(saved *Spec, trusted Origin, inherited []assignment, depth int) (*Spec, error) {
	if saved == nil || depth > maxDepth || interfaces.CheckName(saved.Name) != nil || interfaces.CheckName(saved.Plugin) != nil {
		return nil, interfaces.Invalidf("its tree of parts is malformed; fit and save it again")
	}
	c, err := r.chain(saved.Plugin)
	if err != nil {
		return nil, err
	}
	// The user's settings may be on the preset that the part goes by.
	if _, own := r.presets[saved.Name]; own || r.catalog.entries[saved.Name].isPreset() {
		if preset, err := r.chain(saved.Name); err == nil && preset.plugin.Name == c.plugin.Name {
			c = preset
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(saved.Params)), slices.Sorted(maps.Keys(saved.Parts))) {
		if _, err := findParam(c.plugin, name); err != nil {
			return nil, err
		}
	}
	spec, layers := c.spec(saved.Name), r.layers(c, inherited)
	reads := slices.DeleteFunc(slices.Clone(c.plugin.Optional), func(in interfaces.Input) bool { return !slices.Contains(saved.Reads, in) })
	for _, param := range c.plugin.Params {
		if param.IsPart() {
			spec.Parts[param.Name], err = r.restoreParts(param, saved.Parts[param.Name], trusted, slices.Concat(inherited, layers), depth+1)
		} else {
			spec.Params[param.Name], err = r.restoreValue(param, saved, layers, c.origin.Socket == trusted.Socket)
		}
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", spec.Name, param.Name, err)
		}
		for _, part := range spec.Parts[param.Name] {
			reads = append(reads, part.Reads...)
		}
	}
	spec.Reads = interfaces.SortInputs(append(reads, c.plugin.Requires...))
	return spec, nil
}

func (r *Resolver) restoreParts(param interfaces.Param, saved []*Spec, trusted Origin, inherited []assignment, depth int) ([]*Spec, error) {
	if !param.List && (len(saved) > 1 || len(saved) == 0 && !param.Nullable) {
		return nil, interfaces.Invalidf("it has %d parts where one is needed; fit and save it again", len(saved))
	}
	parts := []*Spec{}
	for _, savedPart := range saved {
		part, err := r.restore(savedPart, trusted, inherited, depth)
		if err != nil {
			return nil, err
		}
		if err := checkPart(param, part); err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func (r *Resolver) restoreValue(param interfaces.Param, saved *Spec, layers []assignment, trusted bool) (string, error) {
	text, has := saved.Params[param.Name]
	if !has {
		text = param.Default
	}
	if param.Name == minSizeParam && r.MinSize > 0 {
		text = fmt.Sprint(r.MinSize)
	}
	text, err := param.Canonical(text)
	switch {
	case err != nil || param.Type != interfaces.String || param.Choices != nil:
		return text, err
	case trusted && param.Default == "":
		return param.Canonical("")
	case trusted:
		return text, nil
	}
	own, err := r.value(param, layers)
	if err == nil {
		own, err = param.Canonical(own)
	}
	if err == nil && own != text {
		err = interfaces.Invalidf("the model gives it the text %q, which a file may not pass to an outside plugin; "+
			"if you trust it, set the same with --set %s.%s=TEXT", text, saved.Plugin, param.Name)
	}
	return text, err
}

// Lacks returns the inputs that a restored tree needs and that are not given. Those
// that only say how to train are needed only by a part that requires them.
func (r *Resolver) Lacks(spec *Spec, given []interfaces.Input) []interfaces.Input {
	forTraining := []interfaces.Input{interfaces.Known, interfaces.Baits, interfaces.Studies}
	return slices.DeleteFunc(slices.Clone(spec.Reads), func(in interfaces.Input) bool {
		requires := func(part *Spec) bool { return slices.Contains(r.catalog.entries[part.Plugin].plugin.Requires, in) }
		return slices.Contains(given, in) || slices.Contains(forTraining, in) && !slices.ContainsFunc(spec.All(), requires)
	})
}

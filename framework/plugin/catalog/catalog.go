// Package catalog knows plugins and presets by name, and resolves a name and the
// user's settings into the whole tree of parts that it stands for.
package catalog

import (
	"maps"
	"slices"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/interfaces"
)

// A Catalog holds plugins and presets. The zero value is empty.
type Catalog struct {
	// Search, if set, is asked to add a name that is unknown.
	Search func(name string) error

	entries map[string]entry
}

// An entry is a plugin or, if preset.Use is set, a preset.
type entry struct {
	plugin interfaces.Description
	origin Origin
	preset interfaces.Preset
}

func (e entry) isPreset() bool { return e.preset.Use != "" }

// Add lists the plugins and presets that one server offers.
func (c *Catalog) Add(origin Origin, plugins []interfaces.Description, presets []interfaces.Preset) error {
	for _, plugin := range plugins {
		if err := plugin.Check(); err != nil {
			return err
		}
		if err := c.add(plugin.Name, entry{plugin: plugin, origin: origin}); err != nil {
			return err
		}
	}
	for _, preset := range presets {
		if preset.Use == "" {
			return interfaces.Invalidf("the preset %q does not say which plugin it uses", preset.Name)
		}
		if err := c.add(preset.Name, entry{preset: preset}); err != nil {
			return err
		}
	}
	return nil
}

func (c *Catalog) add(name string, e entry) error {
	if err := interfaces.CheckName(name); err != nil {
		return err
	}
	if _, taken := c.entries[name]; taken {
		return interfaces.Invalidf("the name %q is already taken by another plugin or preset; choose a different one", name)
	}
	if c.entries == nil {
		c.entries = map[string]entry{}
	}
	c.entries[name] = e
	return nil
}

// Description returns that of a plugin which has been added.
func (c *Catalog) Description(name string) (interfaces.Description, bool) {
	e, found := c.entries[name]
	return e.plugin, found && !e.isPreset()
}

// Names returns the sorted names of all plugins and presets.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.entries)) }

// Inputs returns the inputs that the plugins declare, which --data supplies.
func (c *Catalog) Inputs() []interfaces.InputKind {
	var declared []interfaces.InputKind
	for _, name := range c.Names() {
		declared = append(declared, c.entries[name].plugin.Inputs...)
	}
	return declared
}

func (c *Catalog) find(name string, alsoKnown []string) (entry, error) {
	if _, known := c.entries[name]; !known && c.Search != nil {
		if err := c.Search(name); err != nil {
			return entry{}, err
		}
	}
	e, known := c.entries[name]
	if !known {
		hint := suggest.Hint(name, append(c.Names(), alsoKnown...), "`ppilab plugins list` shows them all, and --plugin adds your own")
		return entry{}, interfaces.Invalidf("no plugin or preset is called %q; %s", name, hint)
	}
	return e, nil
}

// Rebind returns a copy of a spec from another catalog, served by this one's plugins.
func (c *Catalog) Rebind(spec *Spec) *Spec {
	rebound := spec.Portable()
	for _, part := range rebound.All() {
		part.Origin = c.entries[part.Plugin].origin
	}
	return rebound
}

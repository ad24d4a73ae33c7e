// Package catalog knows plugins and presets by name, and resolves a name and the
// user's settings into the whole tree of parts that it stands for.
package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/suggest"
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

// Names returns the sorted names of all plugins and presets.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.entries)) }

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

// A Listing describes a plugin or a preset to users.
type Listing struct {
	// Description is the plugin's, with a preset's name, summary and values.
	interfaces.Description
	// Preset is set if the name is a preset.
	Preset *interfaces.Preset `json:"preset,omitempty"`
}

// Describe returns what a name stands for under the resolver's settings.
func (r *Resolver) Describe(name string) (Listing, error) {
	chain, err := r.chain(name)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Description: chain.plugin}
	listing.Params = slices.Clone(listing.Params)
	for i, param := range listing.Params {
		if listing.Params[i].Default, err = r.value(param, r.layers(chain, nil)); err != nil {
			return Listing{}, err
		}
	}
	if len(chain.presets) > 0 {
		preset := chain.presets[0]
		listing.Preset, listing.Name, listing.Summary = &preset, preset.Name, preset.Summary
		if preset.Summary == "" {
			listing.Summary = fmt.Sprintf("A preset of %s", strings.ToLower(preset.Use))
		}
	}
	return listing, nil
}

// DescribeAll describes every name, by kind and then by name.
func (r *Resolver) DescribeAll() (listings []Listing, err error) {
	for _, name := range r.Names() {
		listing, err := r.Describe(name)
		if err != nil {
			return nil, err
		}
		listings = append(listings, listing)
	}
	slices.SortStableFunc(listings, func(a, b Listing) int {
		return slices.Index(interfaces.Kinds(), a.Kind) - slices.Index(interfaces.Kinds(), b.Kind)
	})
	return listings, nil
}

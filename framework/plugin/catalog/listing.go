package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// A Listing describes a plugin or a preset to users.
type Listing struct {
	// Description is the plugin's, with a preset's name, summary and values,
	// and with the inputs that its parts require.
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
			return Listing{}, fmt.Errorf("%s: %w", param.Name, err)
		}
	}
	listing.Requires = r.required(name)
	listing.Optional = slices.DeleteFunc(slices.Clone(listing.Optional), func(in interfaces.Input) bool { return slices.Contains(listing.Requires, in) })
	if len(chain.presets) > 0 {
		preset := chain.presets[0]
		listing.Preset, listing.Name, listing.Summary = &preset, preset.Name, preset.Summary
		if preset.Summary == "" {
			listing.Summary = fmt.Sprintf("A preset of %s", strings.ToLower(preset.Use))
		}
	}
	return listing, nil
}

// required returns the inputs without which the named plugin or one of its parts is refused.
func (r *Resolver) required(name string) (inputs []interfaces.Input) {
	for {
		var missing missingInputError
		if _, err := r.Resolve(name, inputs); !errors.As(err, &missing) {
			return inputs
		}
		inputs = append(inputs, missing.input)
	}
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

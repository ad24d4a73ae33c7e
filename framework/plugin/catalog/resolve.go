package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// maxDepth is far above any real tree; it stops a plugin that is its own part.
const maxDepth = 12

// ifGiven marks a part that is left out when the data that it requires is missing.
const ifGiven = "?"

// minSizeParam is the parameter through which --min-size reaches predictors.
const minSizeParam = "min_size"

// Resolve returns the tree of parts that a name stands for, when the data holds
// the given inputs.
func (r *Resolver) Resolve(name string, given []interfaces.Input) (*Spec, error) {
	return r.resolve(name, given, nil, 0)
}

// ResolveInside returns the tree of the plugin whole with the named one as its
// part param. It goes by the part's name.
func (r *Resolver) ResolveInside(name, whole, param string, given []interfaces.Input) (*Spec, error) {
	spec, err := r.resolve(whole, given, []assignment{{key: whole + "." + param, value: name}}, 0)
	if err != nil {
		return nil, err
	}
	spec.Name = strings.ToLower(name)
	return spec, nil
}

type missingInputError struct {
	plugin string
	input  interfaces.Input
}

func (e missingInputError) Error() string {
	switch kind, builtin := e.input.Builtin(); {
	case !builtin:
		return fmt.Sprintf("%s needs data that was not given; add --data %s=FILE", e.plugin, e.input)
	case kind.Derived:
		return fmt.Sprintf("%s needs %s, which the network's files do not give", e.plugin, kind.Help)
	}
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
	spec := c.spec(name)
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
	spec.Reads = slices.DeleteFunc(interfaces.SortInputs(reads), func(in interfaces.Input) bool { return !slices.Contains(given, in) })
	return spec, nil
}

func (r *Resolver) resolveParts(param interfaces.Param, text string, given []interfaces.Input, inherited []assignment, depth int) ([]*Spec, error) {
	parts := []*Spec{}
	for _, item := range param.Items(text) {
		name, optional := strings.CutSuffix(item, ifGiven)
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
		if err := checkPart(param, part); err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// spec returns the chain's plugin under a name, as yet without parameters or parts.
func (c chain) spec(name string) *Spec {
	return &Spec{
		Name: strings.ToLower(name), Plugin: c.plugin.Name, Kind: c.plugin.Kind, Version: c.plugin.Version, Citation: c.plugin.Citation,
		Predicts: c.plugin.Predicts, Origin: c.origin, Params: map[string]string{}, Parts: map[string][]*Spec{},
		IgnoresNetwork: c.plugin.IgnoresNetwork, Abilities: c.plugin.Abilities,
	}
}

// checkPart refuses a plugin that cannot be the given part.
func checkPart(param interfaces.Param, part *Spec) error {
	if part.Kind != interfaces.Kind(param.Type) {
		return interfaces.Invalidf("%s is of the kind %s, but the kind %s is needed", part.Name, part.Kind, param.Type)
	}
	if param.Predicts != "" && part.Predicts != param.Predicts {
		return interfaces.Invalidf("%s predicts %s, but a predictor of %s is needed", part.Name, part.Predicts, param.Predicts)
	}
	return nil
}

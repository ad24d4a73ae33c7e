package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// An assignment is one setting, as seen from some plugin in the tree.
type assignment struct {
	key     string // "PARAM", or "PART.PARAM" for a plugin further down
	value   string
	setting string // the user's key, if it is the user's
}

// A chain is a name followed through its presets to a plugin.
type chain struct {
	presets []interfaces.Preset
	plugin  interfaces.Description
	origin  Origin
}

func (r *Resolver) chain(name string) (chain, error) {
	var c chain
	for {
		name = strings.ToLower(name)
		if slices.ContainsFunc(c.presets, func(p interfaces.Preset) bool { return p.Name == name }) {
			return c, interfaces.Invalidf("the preset %q uses itself", name)
		}
		preset, isOwn := r.presets[name]
		if !isOwn {
			e, err := r.catalog.find(name, slices.Collect(maps.Keys(r.presets)))
			if err != nil || !e.isPreset() {
				c.plugin, c.origin = e.plugin, e.origin
				return c, err
			}
			preset = e.preset
		}
		c.presets, name = append(c.presets, preset), preset.Use
	}
}

// layers lists what applies to a chain, the strongest first. So a setting on a
// preset beats what the preset fixes, which beats a setting on its plugin.
func (r *Resolver) layers(c chain, inherited []assignment) []assignment {
	var layers []assignment
	addFor := func(name string) {
		for _, a := range slices.Concat(inherited, r.settings) {
			if key, applies := strings.CutPrefix(a.key, name+"."); applies {
				layers = append(layers, assignment{key, a.value, a.setting})
			}
		}
	}
	for _, preset := range c.presets {
		addFor(preset.Name)
		for _, key := range slices.Sorted(maps.Keys(preset.Set)) {
			layers = append(layers, assignment{key: strings.ToLower(key), value: preset.Set[key]})
		}
	}
	addFor(c.plugin.Name)
	return layers
}

// value returns a parameter's text: that of the strongest layer, or its default.
func (r *Resolver) value(param interfaces.Param, layers []assignment) (string, error) {
	i := slices.IndexFunc(layers, func(a assignment) bool { return sameParam(a.key, param.Name) })
	if i < 0 {
		return param.Default, nil
	}
	r.used[layers[i].setting] = true
	items := param.Items(layers[i].value)
	if !param.IsPart() || !param.List || !slices.ContainsFunc(items, isEdit) {
		return layers[i].value, nil
	}
	base, err := r.value(param, layers[i+1:])
	if err != nil {
		return "", err
	}
	return editList(param.Items(base), items)
}

func isEdit(item string) bool { return item[0] == '+' || item[0] == '-' }

// editList applies items such as "+mine" and "-l3" to a list of plugins.
func editList(list, edits []string) (string, error) {
	for _, edit := range edits {
		named := func(item string) bool {
			return strings.EqualFold(strings.TrimSuffix(item, ifGiven), strings.TrimSuffix(edit[1:], ifGiven))
		}
		switch {
		case !isEdit(edit):
			return "", interfaces.Invalidf("either list all plugins, or put + or - before each, also before %q", edit)
		case edit[0] == '+' && slices.ContainsFunc(list, named): // it keeps its place, on which results may depend
			list[slices.IndexFunc(list, named)] = edit[1:]
		case edit[0] == '+':
			list = append(list, edit[1:])
		case slices.ContainsFunc(list, named):
			list = slices.DeleteFunc(list, named)
		default:
			return "", interfaces.Invalidf("cannot remove %q from %s", edit[1:], strings.Join(list, ","))
		}
	}
	return strings.Join(list, ","), nil
}

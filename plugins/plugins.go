// Package plugins lists the built-in methods. A new method is one package under
// the folder of its kind, and one line in a list here.
package plugins

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A family is related plugins with their presets.
type family struct {
	plugins []interfaces.Plugin
	presets []interfaces.Preset
}

// Builtin returns every built-in plugin and preset.
func Builtin() (plugins []interfaces.Plugin, presets []interfaces.Preset) {
	for _, f := range []family{links, fusion, supervised, clustering, embedders, classifiers} {
		plugins, presets = slices.Concat(plugins, f.plugins), slices.Concat(presets, f.presets)
	}
	return plugins, presets
}

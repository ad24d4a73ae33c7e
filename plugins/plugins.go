// Package plugins lists the built-in methods. A new method is one package under
// the folder of its kind, and one line in that kind's list here.
package plugins

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Builtin returns every built-in plugin and preset.
func Builtin() ([]interfaces.Plugin, []interfaces.Preset) {
	return slices.Concat(predictors, kernels, embedders, classifiers),
		slices.Concat(predictorPresets, kernelPresets, embedderPresets, classifierPresets)
}

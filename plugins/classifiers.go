package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/gbdt"
)

// classifiers holds the classifiers.
var classifiers = family{
	plugins: []interfaces.Plugin{gbdt.Plugin},
	presets: gbdt.Presets,
}

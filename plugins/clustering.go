package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/embedders/aane"
	"github.com/ppilab/ppilab/plugins/predictors/clusterone"
	"github.com/ppilab/ppilab/plugins/predictors/cmc"
	"github.com/ppilab/ppilab/plugins/predictors/coach"
	"github.com/ppilab/ppilab/plugins/predictors/ewca"
	"github.com/ppilab/ppilab/plugins/predictors/gane"
	"github.com/ppilab/ppilab/plugins/predictors/mcl"
	"github.com/ppilab/ppilab/plugins/predictors/mcode"
)

// clustering holds the unsupervised complex predictors, and gane's embedder.
var clustering = family{
	plugins: []interfaces.Plugin{
		clusterone.Plugin,
		cmc.Plugin,
		coach.Plugin,
		ewca.Plugin,
		gane.Plugin,
		mcl.Plugin,
		mcode.Plugin,
		aane.Plugin,
	},
}

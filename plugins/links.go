package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/adamicadar"
	"github.com/ppilab/ppilab/plugins/kernels/commonneighbors"
	"github.com/ppilab/ppilab/plugins/kernels/degree"
	"github.com/ppilab/ppilab/plugins/kernels/jaccard"
	"github.com/ppilab/ppilab/plugins/kernels/katz"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
	"github.com/ppilab/ppilab/plugins/kernels/mps"
	"github.com/ppilab/ppilab/plugins/kernels/resourceallocation"
	"github.com/ppilab/ppilab/plugins/kernels/rnm"
	"github.com/ppilab/ppilab/plugins/predictors/stack"
)

// links holds the link predictors and the kernels that read the network alone.
var links = family{
	plugins: []interfaces.Plugin{
		degree.Plugin,
		commonneighbors.Plugin,
		jaccard.Plugin,
		adamicadar.Plugin,
		resourceallocation.Plugin,
		katz.Plugin,
		l3.Plugin,
		mps.Plugin,
		rnm.Plugin,
		stack.Plugin,
	},
}

package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/embedders/hope"
	"github.com/ppilab/ppilab/plugins/embedders/line"
	"github.com/ppilab/ppilab/plugins/embedders/node2vec"
	"github.com/ppilab/ppilab/plugins/embedders/precomputed"
	"github.com/ppilab/ppilab/plugins/embedders/sdne"
	"github.com/ppilab/ppilab/plugins/predictors/embed"
)

// embedders holds the embedders and what turns their vectors into link scores.
var embedders = family{
	plugins: []interfaces.Plugin{
		node2vec.Plugin,
		hope.Plugin,
		line.Plugin,
		sdne.Plugin,
		precomputed.Plugin,
		embed.Plugin,
	},
	presets: []interfaces.Preset{
		{
			Name: "deepwalk", Use: "node2vec", Set: map[string]string{"p": "1", "q": "1"},
			Summary: "Skip-gram vectors from unbiased random walks (Perozzi et al. 2014), with negative sampling",
		},
	},
}

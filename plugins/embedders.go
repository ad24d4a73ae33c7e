package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/embedders/node2vec"
)

// embedders holds the embedders and what turns their vectors into link scores.
var embedders = family{
	plugins: []interfaces.Plugin{
		node2vec.Plugin,
	},
	presets: []interfaces.Preset{
		{
			Name: "deepwalk", Use: "node2vec", Set: map[string]string{"p": "1", "q": "1"},
			Summary: "Skip-gram vectors from unbiased random walks (Perozzi et al. 2014), with negative sampling",
		},
	},
}

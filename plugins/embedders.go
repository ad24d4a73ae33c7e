package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/embedders/aane"
	"github.com/ppilab/ppilab/plugins/embedders/hope"
	"github.com/ppilab/ppilab/plugins/embedders/line"
	"github.com/ppilab/ppilab/plugins/embedders/node2vec"
	"github.com/ppilab/ppilab/plugins/embedders/precomputed"
	"github.com/ppilab/ppilab/plugins/embedders/sdne"
)

var embedders = []interfaces.Plugin{
	aane.Plugin,
	hope.Plugin,
	line.Plugin,
	node2vec.Plugin,
	precomputed.Plugin,
	sdne.Plugin,
}

var embedderPresets = []interfaces.Preset{{
	Name: "deepwalk", Use: "node2vec", Set: map[string]string{"p": "1", "q": "1"},
	Summary: "Skip-gram vectors from unbiased random walks (Perozzi et al. 2014), with negative sampling",
}}

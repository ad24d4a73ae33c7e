package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/blast"
	"github.com/ppilab/ppilab/plugins/kernels/cosine"
	"github.com/ppilab/ppilab/plugins/kernels/domains"
	"github.com/ppilab/ppilab/plugins/kernels/enn"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/gosim"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
	"github.com/ppilab/ppilab/plugins/kernels/rl"
)

// fusion holds the regularised Laplacian, the kernels of side data, and their fusions.
var fusion = family{
	plugins: []interfaces.Plugin{
		adjacency.Plugin,
		enn.Plugin,
		rl.Plugin,
		neighborsum.Plugin,
		blast.Plugin,
		expression.Plugin,
		domains.Plugin,
		gosim.Plugin,
		cosine.Plugin,
	},
	presets: []interfaces.Preset{
		{Name: "adj-rl", Use: "rl", Set: map[string]string{"of": "adjacency"}, Summary: "The regularised Laplacian of the network"},
		{Name: "enn-rl", Use: "rl", Set: map[string]string{"of": "enn"}, Summary: "ENN-RL: the regularised Laplacian of an evolution neural network"},
	},
}

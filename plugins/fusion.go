package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/abcdep"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/blast"
	"github.com/ppilab/ppilab/plugins/kernels/cosine"
	"github.com/ppilab/ppilab/plugins/kernels/domains"
	"github.com/ppilab/ppilab/plugins/kernels/enn"
	"github.com/ppilab/ppilab/plugins/kernels/equal"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/gosim"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
	"github.com/ppilab/ppilab/plugins/kernels/rl"
	"github.com/ppilab/ppilab/plugins/kernels/wolp"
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
		equal.Plugin,
		wolp.Plugin,
		abcdep.Plugin,
	},
	presets: []interfaces.Preset{
		{Name: "adj-rl", Use: "rl", Set: map[string]string{"of": "adjacency"}, Summary: "The regularised Laplacian of the network"},
		{Name: "enn-rl", Use: "rl", Set: map[string]string{"of": "enn"}, Summary: "ENN-RL: the regularised Laplacian of an evolution neural network"},
		{Name: "ew-rl", Use: "rl", Set: map[string]string{"of": "equal"}, Summary: "The regularised Laplacian of equally weighted kernels"},
		{Name: "wolp-rl", Use: "rl", Set: map[string]string{"of": "wolp"}, Summary: "WOLP-RL: the regularised Laplacian of kernels fitted to the Barker target"},
		{Name: "ennlp-rl", Use: "rl", Set: map[string]string{"of": "wolp", "wolp.target": "enn"}, Summary: "ENNlp-RL: the regularised Laplacian of kernels fitted to ENN's transition matrix"},
		{Name: "abcdep-rl", Use: "rl", Set: map[string]string{"of": "abcdep"}, Summary: "ABCDEP-RL: the regularised Laplacian of kernels weighted by a search on hidden interactions"},
	},
}

package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/abcdep"
	"github.com/ppilab/ppilab/plugins/kernels/adamicadar"
	"github.com/ppilab/ppilab/plugins/kernels/adjacency"
	"github.com/ppilab/ppilab/plugins/kernels/association"
	"github.com/ppilab/ppilab/plugins/kernels/baits"
	"github.com/ppilab/ppilab/plugins/kernels/blast"
	"github.com/ppilab/ppilab/plugins/kernels/coelution"
	"github.com/ppilab/ppilab/plugins/kernels/commonneighbors"
	"github.com/ppilab/ppilab/plugins/kernels/confidence"
	"github.com/ppilab/ppilab/plugins/kernels/copurification"
	"github.com/ppilab/ppilab/plugins/kernels/cosine"
	"github.com/ppilab/ppilab/plugins/kernels/degree"
	"github.com/ppilab/ppilab/plugins/kernels/domains"
	"github.com/ppilab/ppilab/plugins/kernels/enn"
	"github.com/ppilab/ppilab/plugins/kernels/equal"
	"github.com/ppilab/ppilab/plugins/kernels/evidence"
	"github.com/ppilab/ppilab/plugins/kernels/expression"
	"github.com/ppilab/ppilab/plugins/kernels/gohocn"
	"github.com/ppilab/ppilab/plugins/kernels/gosim"
	"github.com/ppilab/ppilab/plugins/kernels/interologs"
	"github.com/ppilab/ppilab/plugins/kernels/jaccard"
	"github.com/ppilab/ppilab/plugins/kernels/katz"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
	"github.com/ppilab/ppilab/plugins/kernels/mps"
	"github.com/ppilab/ppilab/plugins/kernels/neighbors"
	"github.com/ppilab/ppilab/plugins/kernels/neighborsum"
	"github.com/ppilab/ppilab/plugins/kernels/nodefeatures"
	"github.com/ppilab/ppilab/plugins/kernels/overlap"
	"github.com/ppilab/ppilab/plugins/kernels/resourceallocation"
	"github.com/ppilab/ppilab/plugins/kernels/rl"
	"github.com/ppilab/ppilab/plugins/kernels/rnm"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
	"github.com/ppilab/ppilab/plugins/kernels/sources"
	"github.com/ppilab/ppilab/plugins/kernels/spectrum"
	"github.com/ppilab/ppilab/plugins/kernels/wolp"
)

var kernels = []interfaces.Plugin{
	abcdep.Plugin,
	adamicadar.Plugin,
	adjacency.Plugin,
	association.Plugin,
	baits.Plugin,
	blast.Plugin,
	coelution.Plugin,
	coelution.CorrelationsPlugin,
	commonneighbors.Plugin,
	copurification.Plugin,
	confidence.Plugin,
	cosine.Plugin,
	degree.Plugin,
	domains.Plugin,
	enn.Plugin,
	equal.Plugin,
	evidence.Plugin,
	expression.Plugin,
	gohocn.Plugin,
	gosim.Plugin,
	interologs.Plugin,
	jaccard.Plugin,
	katz.Plugin,
	l3.Plugin,
	mps.Plugin,
	neighbors.Plugin,
	neighborsum.Plugin,
	nodefeatures.Plugin,
	overlap.Plugin,
	overlap.GOPlugin,
	resourceallocation.Plugin,
	rl.Plugin,
	rnm.Plugin,
	shortpaths.Plugin,
	sources.Plugin,
	spectrum.Plugin,
	wolp.Plugin,
}

var kernelPresets = []interfaces.Preset{
	{Name: "adj-rl", Use: "rl", Set: map[string]string{"of": "adjacency"}, Summary: "The regularised Laplacian of the network"},
	{Name: "enn-rl", Use: "rl", Set: map[string]string{"of": "enn"}, Summary: "ENN-RL: the regularised Laplacian of an evolution neural network"},
	{Name: "ew-rl", Use: "rl", Set: map[string]string{"of": "equal"}, Summary: "The regularised Laplacian of equally weighted kernels"},
	{Name: "wolp-rl", Use: "rl", Set: map[string]string{"of": "wolp"}, Summary: "WOLP-RL: the regularised Laplacian of kernels fitted to the Barker target"},
	{Name: "ennlp-rl", Use: "rl", Set: map[string]string{"of": "wolp", "wolp.target": "enn"}, Summary: "ENNlp-RL: the regularised Laplacian of kernels fitted to ENN's transition matrix"},
	{Name: "abcdep-rl", Use: "rl", Set: map[string]string{"of": "abcdep"}, Summary: "ABCDEP-RL: the regularised Laplacian of kernels weighted by a search on hidden interactions"},
}

package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/predictors/clusterone"
	"github.com/ppilab/ppilab/plugins/predictors/cmc"
	"github.com/ppilab/ppilab/plugins/predictors/coach"
	"github.com/ppilab/ppilab/plugins/predictors/cocomplex"
	"github.com/ppilab/ppilab/plugins/predictors/embed"
	"github.com/ppilab/ppilab/plugins/predictors/ewca"
	"github.com/ppilab/ppilab/plugins/predictors/gane"
	"github.com/ppilab/ppilab/plugins/predictors/goterms"
	"github.com/ppilab/ppilab/plugins/predictors/mcl"
	"github.com/ppilab/ppilab/plugins/predictors/mcode"
	"github.com/ppilab/ppilab/plugins/predictors/paircluster"
	"github.com/ppilab/ppilab/plugins/predictors/stack"
	"github.com/ppilab/ppilab/plugins/predictors/svcc"
)

var predictors = []interfaces.Plugin{
	clusterone.Plugin,
	cmc.Plugin,
	coach.Plugin,
	cocomplex.Plugin,
	cocomplex.LinksPlugin,
	embed.Plugin,
	ewca.Plugin,
	gane.Plugin,
	goterms.Plugin,
	mcl.Plugin,
	mcode.Plugin,
	paircluster.Plugin,
	stack.Plugin,
	svcc.Plugin,
}

var predictorPresets = []interfaces.Preset{{
	Name: "slpc", Use: "svcc",
	Summary: "Grows cliques under a logistic regression on three classes (after Yu et al. 2014)",
	Set:     map[string]string{"scorer": "logistic", "scorer_classes": "3", "embedder": "none", "classifier": "none"},
}, paircluster.Usual}

package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/gohocn"
	"github.com/ppilab/ppilab/plugins/predictors/cocomplex"
	"github.com/ppilab/ppilab/plugins/predictors/goterms"
	"github.com/ppilab/ppilab/plugins/predictors/svcc"
)

// supervised holds the complex predictors that learn from known complexes.
var supervised = family{
	plugins: []interfaces.Plugin{cocomplex.Plugin, gohocn.Plugin, svcc.Plugin, goterms.Plugin},
	presets: []interfaces.Preset{{
		Name: "slpc", Use: "svcc",
		Summary: "Grows cliques under a logistic regression on three classes (after Yu et al. 2014)",
		Set:     map[string]string{"scorer": "logistic", "scorer_classes": "3", "embedder": "none", "classifier": "none"},
	}},
}

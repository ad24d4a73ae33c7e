package plugins

import (
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/adaboost"
	"github.com/ppilab/ppilab/plugins/classifiers/gbdt"
	"github.com/ppilab/ppilab/plugins/classifiers/knn"
	"github.com/ppilab/ppilab/plugins/classifiers/logistic"
	"github.com/ppilab/ppilab/plugins/classifiers/naivebayes"
	"github.com/ppilab/ppilab/plugins/classifiers/rf"
	"github.com/ppilab/ppilab/plugins/classifiers/svc"
)

// classifiers holds the classifiers.
var classifiers = family{
	plugins: []interfaces.Plugin{svc.Plugin, rf.Plugin, logistic.Plugin, naivebayes.Plugin, knn.Plugin, adaboost.Plugin, gbdt.Plugin},
	presets: gbdt.Presets,
}

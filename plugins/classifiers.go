package plugins

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/adaboost"
	"github.com/ppilab/ppilab/plugins/classifiers/gbdt"
	"github.com/ppilab/ppilab/plugins/classifiers/knn"
	"github.com/ppilab/ppilab/plugins/classifiers/logistic"
	"github.com/ppilab/ppilab/plugins/classifiers/mlp"
	"github.com/ppilab/ppilab/plugins/classifiers/naivebayes"
	"github.com/ppilab/ppilab/plugins/classifiers/rf"
	"github.com/ppilab/ppilab/plugins/classifiers/svc"
	"github.com/ppilab/ppilab/plugins/predictors/cocomplex"
)

var classifiers = []interfaces.Plugin{
	adaboost.Plugin,
	gbdt.Plugin,
	knn.Plugin,
	logistic.Plugin,
	mlp.Plugin,
	naivebayes.Plugin,
	rf.Plugin,
	svc.Plugin,
}

var classifierPresets = slices.Concat(gbdt.Presets, cocomplex.Presets)

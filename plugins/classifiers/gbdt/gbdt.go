// Package gbdt is the classifier of gradient-boosted decision trees.
package gbdt

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/trees"
)

// Plugin describes [GBDT].
var Plugin = interfaces.Define[GBDT](interfaces.Description{
	Name:    "gbdt",
	Summary: "Gradient-boosted decision trees, grown on histograms",
	Details: "Each round adds a tree that lowers the cross-entropy, or one a class if there are more than two. " +
		"With G and H the sums of the loss's first and second derivatives over a node's rows, a split maximises " +
		"G²/(H + reg_lambda) summed over its two sides, and a leaf adds −learning_rate·G/(H + reg_lambda). " +
		"Each column is first cut into at most 256 bins of about equal counts. Parameters mean what they do in XGBoost, " +
		"except criterion and min_samples_split, which are scikit-learn's. " +
		"With offsets, it starts from the constant that fits best when added to them. " +
		"It records each column's share of the gain as the table importances.",
	Abilities: []interfaces.Ability{interfaces.Weights, interfaces.Offsets, interfaces.Saves},
	Citation: "Chen and Guestrin, XGBoost: a scalable tree boosting system, KDD 2016; " +
		"Friedman, Greedy function approximation: a gradient boosting machine, Annals of Statistics, 2001",
})

// Presets are the two boosters of Wang et al. 2022, Table 4.
var Presets = []interfaces.Preset{
	{
		Name: "xgboost", Use: "gbdt", Summary: "Boosted trees with the XGBoost settings of Wang et al. 2022",
		Set: map[string]string{"learning_rate": "0.3", "max_depth": "6", "min_child_weight": "1"},
	},
	{
		Name: "gbdt-paper", Use: "gbdt",
		Summary: "Boosted trees with the GBDT settings of Wang et al. 2022, whose min_samples_split of 1.0 lets only the root split",
		Set: map[string]string{
			"learning_rate": "0.1", "n_estimators": "100", "max_depth": "2", "min_samples_split": "1",
			"criterion": "squared_error", "min_child_weight": "2", "reg_lambda": "0",
		},
	},
}

// GBDT is [trees.Boosting] under the cross-entropy.
type GBDT struct {
	interfaces.Env
	Rounds          int     `param:"n_estimators" default:"100" range:"[1,100000]" help:"rounds of boosting"`
	LearningRate    float64 `param:"learning_rate" default:"0.1" range:"(0,10]" help:"factor on each tree's leaves"`
	MaxDepth        int     `param:"max_depth" default:"6" range:"[1,8]" help:"most splits between root and leaf"`
	MinChildWeight  float64 `param:"min_child_weight" default:"1" range:"[0,inf)" help:"least H of a leaf"`
	MinSamplesSplit float64 `param:"min_samples_split" default:"0" range:"[0,1]" help:"least share of the rows in a node that splits"`
	Lambda          float64 `param:"reg_lambda" default:"1" range:"[0,inf)" help:"L2 penalty on the leaves"`
	Gamma           float64 `param:"gamma" default:"0" range:"[0,inf)" help:"gain that a split must exceed"`
	Subsample       float64 `param:"subsample" default:"1" range:"(0,1]" help:"share of the rows drawn for each round"`
	ColumnSample    float64 `param:"colsample_bytree" default:"1" range:"(0,1]" help:"share of the columns drawn for each tree"`
	Criterion       string  `param:"criterion" default:"newton" choices:"newton,squared_error" help:"squared_error takes H to be the number of rows when choosing splits, so that min_child_weight is scikit-learn's min_samples_leaf"`
}

// Fit implements [interfaces.Classifier].
func (g *GBDT) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return g.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

// FitExamples implements [interfaces.ExampleFitter].
func (g *GBDT) FitExamples(ctx context.Context, e interfaces.Examples) (interfaces.Model, error) {
	if _, err := classify.CountExamples(e); err != nil {
		return nil, err
	}
	ensemble, err := trees.Boosting{
		Rounds:         g.Rounds,
		LearningRate:   g.LearningRate,
		Depth:          g.MaxDepth,
		Lambda:         g.Lambda,
		MinGain:        g.Gamma,
		MinChildWeight: g.MinChildWeight,
		MinSplitShare:  g.MinSamplesSplit,
		RowShare:       g.Subsample,
		ColumnShare:    g.ColumnSample,
		FirstOrder:     g.Criterion == "squared_error",
	}.Fit(ctx, g.Env, e.X, trees.LogLoss{Y: e.Y, Weights: e.Weights, Offsets: e.Offsets})
	if err != nil {
		return nil, err
	}
	classify.RecordImportances(g.Env, e, ensemble.Gains)
	return ensemble.Model(g.Env), nil
}

// Load implements [interfaces.Loader].
func (g *GBDT) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	return trees.LoadEnsemble(g.Env, state)
}

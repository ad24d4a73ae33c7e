// Package rf is the random forest classifier.
package rf

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/trees"
)

// Plugin describes [RF].
var Plugin = interfaces.Define[RF](interfaces.Description{
	Name:    "rf",
	Summary: "Random forest of classification trees with exact splits",
	Details: "Each tree grows on a bootstrap sample of the rows. A node takes the threshold that lowers Gini impurity most " +
		"among max_features random columns, trying every one. A row's probabilities are the mean over the trees of the " +
		"classes' shares in its leaf. Parameters mean what they do in scikit-learn; the number of trees is that of " +
		"Wang et al. 2022. It records each column's mean share of the impurity removed as the table importances.",
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation:  "Breiman, Random forests, Machine Learning, 2001",
})

// RF is [trees.Forest] with scikit-learn's parameters.
type RF struct {
	interfaces.Env
	Trees       int    `param:"n_estimators" default:"1000" range:"[1,1000000]" help:"number of trees"`
	MaxFeatures string `param:"max_features" default:"sqrt" help:"columns tried at a node: sqrt, log2, none for all, a count, or a share with a decimal point"`
	MaxDepth    *int   `param:"max_depth" default:"none" range:"[1,inf)" help:"most splits between root and leaf"`
	MinSplit    int    `param:"min_samples_split" default:"2" range:"[2,inf)" help:"fewest rows in a node that splits"`
	MinLeaf     int    `param:"min_samples_leaf" default:"1" range:"[1,inf)" help:"fewest rows in a leaf"`
	Bootstrap   bool   `param:"bootstrap" default:"true" help:"draw each tree's rows with replacement, instead of taking all"`
}

// Validate refuses a max_features that cannot be read.
func (f *RF) Validate() error {
	_, err := f.featuresOf(1)
	return err
}

// Fit implements [interfaces.Classifier].
func (f *RF) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return f.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

// FitExamples implements [interfaces.ExampleFitter]. It takes neither weights nor offsets.
func (f *RF) FitExamples(ctx context.Context, e interfaces.Examples) (interfaces.Model, error) {
	x, y := e.X, e.Y
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	features, err := f.featuresOf(float64(x.Dim))
	if err != nil {
		return nil, err
	}
	forest := trees.Forest{
		Trees: f.Trees, Bootstrap: f.Bootstrap, MaxFeatures: min(max(int(features), 1), x.Dim),
		MaxDepth: x.Rows, MinSplit: f.MinSplit, MinLeaf: f.MinLeaf,
	}
	if f.MaxDepth != nil {
		forest.MaxDepth = *f.MaxDepth
	}
	model, gains, err := forest.Fit(ctx, f.Env, x, y, len(counts))
	if err != nil {
		return nil, err
	}
	classify.RecordImportances(f.Env, e, gains)
	return model, nil
}

// Load implements [interfaces.Loader].
func (f *RF) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	return trees.LoadForest(f.Env, state)
}

func (f *RF) featuresOf(dim float64) (float64, error) {
	switch strings.ToLower(f.MaxFeatures) {
	case "sqrt":
		return math.Sqrt(dim), nil
	case "log2":
		return math.Log2(dim), nil
	case interfaces.None:
		return dim, nil
	}
	if count, err := strconv.Atoi(f.MaxFeatures); err == nil && count >= 1 {
		return min(float64(count), dim), nil
	}
	if share, err := strconv.ParseFloat(f.MaxFeatures, 64); err == nil && share > 0 && share <= 1 {
		return share * dim, nil
	}
	return 0, fmt.Errorf("max_features: %q is not sqrt, log2, none, a count or a share in (0,1]", f.MaxFeatures)
}

// Package cocomplex is the default predictor of complexes. It estimates which
// pairs of proteins share a complex, proposes many sets from that co-complex
// network, ranks them, and picks a list with little overlap.
//
// Each estimate starts from a small fixed model, which is all there is without
// known complexes. With them, a classifier learns what that model misses.
package cocomplex

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

// Plugin is the predictor cocomplex.
var Plugin = interfaces.Define[Predictor](interfaces.Description{
	Name:    "cocomplex",
	Version: "2",
	Summary: "Learns which pairs share a complex, then proposes, ranks and selects sets",
	Details: "Interactions and likely missing ones get the probability that their proteins share a complex, from the " +
		"features. Several networks, evidence, purifications and elution profiles are first combined into one network. " +
		"Candidates of up to 60 proteins come from greedy linkage on those probabilities, from GO terms and from the " +
		"generators, and a second model ranks them. Both are fixed logistic models, which the cross-fitted classifier " +
		"corrects when at least 20 unlike complexes are known; the length of the list and its tolerance of overlap are " +
		"then chosen by hiding known complexes in turn. Weights count only by their order.",
	Predicts:  interfaces.Complexes,
	Optional:  []interfaces.Input{interfaces.Known, interfaces.GO},
	Abilities: []interfaces.Ability{interfaces.Saves},
})

// Presets holds the default classifiers. The first one's trees are few and small, since they only correct.
var Presets = []interfaces.Preset{{
	Name: "cocomplex-trees", Use: "gbdt", Summary: "The small boosted trees with which cocomplex corrects its fixed models",
	Set: map[string]string{
		"n_estimators": "25", "learning_rate": "0.25", "max_depth": "3", "reg_lambda": "40", "min_child_weight": "8",
	},
}, {
	Name: "experiment-trees", Use: "gbdt", Summary: "The boosted trees with which cocomplex combines experiments",
	Set: map[string]string{
		"n_estimators": "80", "learning_rate": "0.15", "max_depth": "4", "reg_lambda": "40", "min_child_weight": "8", "colsample_bytree": "0.4",
	},
}}

// PairModel holds the parameters with which pairs are scored.
type PairModel struct {
	interfaces.Env
	Features   []interfaces.Named[interfaces.Kernel]   `param:"features" default:"overlap,go-overlap?,sources?,evidence?,copurification?,coelution?" help:"kernels whose columns describe a pair"`
	Kernels    []interfaces.Named[interfaces.Kernel]   `param:"kernels" default:"none" help:"further features; their worth is learned from known complexes"`
	Embedders  []interfaces.Named[interfaces.Embedder] `param:"embedders" default:"none" help:"embedders whose cosine and leading components join the features"`
	Classifier interfaces.Classifier                   `param:"classifier" default:"cocomplex-trees" help:"learns from known complexes what the fixed models miss"`
	Combiner   interfaces.Classifier                   `param:"combiner" default:"experiment-trees" help:"the classifier that learns what several networks, evidence, purifications and elution are worth"`

	Repeats *int   `param:"repeats" default:"none" range:"[1,1000]" help:"rounds of cross-fitting to average; none is 6 to 24, by step, for a built-in classifier that takes offsets, and else 1"`
	Start   string `param:"start" default:"" help:"a model file whose fixed models replace the built-in ones"`
	Gaps    int    `param:"gaps" default:"4" range:"[0,50]" help:"missing partners tried for each protein and kind of evidence"`
	MinSize int    `param:"min_size" default:"3" range:"[2,60]" help:"least size of a complex"`
}

// Predictor is cocomplex.
type Predictor struct {
	PairModel
	Generators []interfaces.Named[interfaces.Predictor] `param:"generators" default:"ewca" predicts:"complexes" help:"complex predictors whose sets join the candidates"`
	MaxOverlap float64                                  `param:"max_overlap" default:"0.5" range:"[0,1]" help:"greatest Jaccard overlap of two predictions"`
	Count      *int                                     `param:"count" default:"none" range:"[1,inf)" help:"most complexes to give; none lets the method choose"`
}

// recipe is the method. Each step learns, or recalls what a saved model has learned.
func (p *Predictor) recipe(ctx context.Context, r *run) (*interfaces.Prediction, error) {
	pairs, err := r.scorePairs(ctx)
	if err != nil {
		return nil, err
	}
	s := &search{run: r, options: p, coComplex: pairs.backbone(pairs.steady), learned: pairs.network()}
	candidates, err := s.propose(ctx)
	if err != nil {
		return nil, err
	}
	ranked, err := s.rank(ctx, candidates)
	if err != nil {
		return nil, err
	}
	chosen, calibration, err := s.choose(ctx, s.separate(ranked))
	if err != nil {
		return nil, err
	}
	return &interfaces.Prediction{Complexes: chosen, Evidence: s.evidence(chosen, calibration)}, nil
}

// Predict implements [interfaces.Predictor].
func (p *Predictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	return p.follow(ctx, p.recipe, data, &memory{State: interfaces.State{}})
}

// Learn implements [interfaces.Learner].
func (p *Predictor) Learn(ctx context.Context, data *interfaces.Dataset) (interfaces.State, error) {
	return p.learn(ctx, p.recipe, data)
}

// Apply implements [interfaces.Learner].
func (p *Predictor) Apply(ctx context.Context, data *interfaces.Dataset, state interfaces.State) (*interfaces.Prediction, error) {
	return p.follow(ctx, p.recipe, data, &memory{State: state, recalls: true})
}

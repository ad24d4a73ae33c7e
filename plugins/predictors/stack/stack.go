// Package stack is the default link predictor. It hides part of the network,
// describes pairs by what is left, and learns to find the hidden edges again:
//
//  1. Decide how the map grows: by single interactions, or by new baits (growth.go).
//  2. Hide a part of it in that way, in each of several rounds (rounds.go).
//  3. Describe the hidden edges, and pairs that only look like edges (labels.go,
//     negatives.go), by the columns of the listed kernels (parts.go).
//  4. Train a classifier to correct a simple score of such pairs, and calibrate
//     it on examples that it has not seen (prior.go, model.go).
//  5. Describe every pair by the whole network, and score it (scores.go).
//
// Stacking link predictors in this way is due to Ghasemian et al., PNAS 117:23393, 2020.
package stack

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/confidence"
)

// Plugin is the predictor "stack".
var Plugin = interfaces.Define[Stack](interfaces.Description{
	Name:     "stack",
	Version:  "2",
	Predicts: interfaces.Links,
	Summary:  "Learns from hidden parts of the network itself, and from any side data; the default",
	Details: "It hides interactions in the way that the map grows, such as by whole baits, and trains a classifier to find them again among " +
		"pairs that look alike. It sees the columns of every listed kernel and embedder. A similarity that ignores the " +
		"network also goes through the kernel association, which lends a protein the partners of the proteins most like " +
		"it; that is how one without known interactions is ranked. A score is log odds up to a constant.",
	Optional:  []interfaces.Input{interfaces.Baits, interfaces.Purifications, interfaces.Sources, interfaces.Studies},
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation:  "After Ghasemian et al., Stacking models for nearly optimal link prediction in complex networks, PNAS 117:23393, 2020",
})

// Stack holds the parameters.
type Stack struct {
	interfaces.Env
	Features   []interfaces.Named[interfaces.Kernel]   `param:"features" default:"node-features,paths,neighbors,spectrum,confidence,sources?,baits?" help:"kernels whose columns it learns from"`
	Kernels    []interfaces.Named[interfaces.Kernel]   `param:"kernels" default:"go?,domains?,blast?,expression?,evidence?,interologs?" help:"more of them: those of the side data"`
	Embedders  []interfaces.Named[interfaces.Embedder] `param:"embedders" default:"precomputed?" help:"embedders whose vectors it learns from"`
	Components *int                                    `param:"components" default:"none" range:"[0,64]" help:"leading components of each embedder whose products and differences are features; none gives 4 to one that reads the network"`
	Classifier interfaces.Classifier                   `param:"classifier" default:"mlp" help:"what tells hidden interactions from other pairs"`
	Shortlist  int                                     `param:"shortlist" default:"200000" range:"[1,inf)" help:"pairs that a classifier is asked about if it is too slow for all"`
	Exhaustive bool                                    `param:"exhaustive" default:"false" help:"look for the best pairs of a large network among all, not only where short paths and votes lead"`
	Growth     string                                  `param:"growth" default:"auto" choices:"auto,edges,baits,mixed" help:"how the map grows: by single interactions, by new baits of pull-downs, or mixed: mostly the first"`
	Folds      int                                     `param:"folds" default:"10" range:"[2,100]" help:"the interactions are hidden in this many parts"`
	Examples   int                                     `param:"examples" default:"60000" range:"[100,10000000]" help:"no more folds are hidden once this many interactions have been"`
	Negatives  int                                     `param:"negatives" default:"16" range:"[1,1000]" help:"other pairs drawn for each hidden interaction; half as many on a large network with side data"`
	Networks   *int                                    `param:"networks" default:"none" range:"[1,64]" help:"use mlp with this many networks, in place of its own settings"`
	Epochs     *int                                    `param:"epochs" default:"none" range:"[1,1000]" help:"use mlp with this many epochs, in place of its own settings"`
}

// Predict implements [interfaces.Predictor].
func (s *Stack) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	parts, err := s.prepare(ctx, data, nil)
	if err != nil {
		return nil, err
	}
	model, err := s.learn(ctx, parts.trusted, parts, connected(parts.trusted.Network) < len(data.Proteins))
	if err != nil {
		return nil, errors.Join(err, parts.Close())
	}
	return s.predict(ctx, data, parts, model)
}

// Learn implements [interfaces.Learner].
func (s *Stack) Learn(ctx context.Context, data *interfaces.Dataset) (interfaces.State, error) {
	if declared := interfaces.Declared(s.Classifier); !declared.Can(interfaces.Saves) {
		return nil, interfaces.Invalidf("the classifier %s does not offer to save what it learns; choose another stack.classifier", declared.Name)
	}
	parts, err := s.prepare(ctx, data, nil)
	if err != nil {
		return nil, err
	}
	model, err := s.learn(ctx, parts.trusted, parts, true)
	if err != nil {
		return nil, errors.Join(err, parts.Close())
	}
	state, err := model.save(ctx)
	return state, errors.Join(err, model.close(), parts.Close())
}

// Apply implements [interfaces.Learner].
func (s *Stack) Apply(ctx context.Context, data *interfaces.Dataset, state interfaces.State) (*interfaces.Prediction, error) {
	model, err := s.load(ctx, state)
	if err != nil {
		return nil, err
	}
	if data.Network.EdgeCount() > 0 && !data.Network.Weighted() && hasFeatureOf(model.features, confidence.Plugin.Name) {
		s.Notef("the model was fitted with weights, which this network lacks, so each interaction counts as an average one; " +
			"its probabilities then do not hold, and --calibrate fits them anew")
		model.calibration = nil
	}
	parts, err := s.prepare(ctx, data, model.features)
	if err != nil {
		return nil, errors.Join(err, model.close())
	}
	return s.predict(ctx, data, parts, model)
}

// learn plays the rounds, and fits the classifier to their examples. Pairs with an
// isolated protein are learned if forUnseen, and if there is side data to tell them by.
func (s *Stack) learn(ctx context.Context, data *interfaces.Dataset, parts *parts, forUnseen bool) (*model, error) {
	player, sideData := *s, s.readsSideData(parts)
	// In a sparse network a tenth strands so many proteins that too few examples are left to learn side data from.
	if sideData && isSparse(data.Network) {
		player.Folds *= 2
	}
	examples, err := player.playRounds(ctx, data, parts, forUnseen && sideData)
	if err != nil {
		return nil, err
	}
	if err := s.allowForChoice(ctx, &examples); err != nil {
		return nil, err
	}
	return s.fit(ctx, data, examples)
}

// readsSideData reports whether a listed part can tell proteins without partners apart.
func (s *Stack) readsSideData(parts *parts) bool {
	return len(parts.Fixed()) > 0 || slices.ContainsFunc(slices.Concat(s.Features, s.Kernels), func(kernel interfaces.Named[interfaces.Kernel]) bool {
		return slices.ContainsFunc(interfaces.Declared(kernel.Part).Reads, func(in interfaces.Input) bool { return !in.OfNetwork() })
	})
}

// predict scores the pairs of the whole network. The result owns the parts and the model.
func (s *Stack) predict(ctx context.Context, data *interfaces.Dataset, parts *parts, model *model) (*interfaces.Prediction, error) {
	runtime.GC() // so that the table takes the place of the examples
	table, err := parts.Describe(ctx, parts.trusted)
	if err != nil {
		return nil, errors.Join(err, model.close(), parts.Close())
	}
	links := &scores{env: s.Env, exhaustive: s.Exhaustive, table: table, given: data, data: parts.trusted, parts: parts, model: model}
	if err := links.prepare(ctx, s); err != nil {
		return nil, errors.Join(err, links.Close())
	}
	return &interfaces.Prediction{Links: links, Calibration: model.calibration}, nil
}

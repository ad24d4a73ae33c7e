// Package stack is the default link predictor. It hides part of the network,
// describes pairs by what is left, and learns to find the hidden edges again:
//
//  1. Deal the edges into folds. Each round hides one fold.
//  2. Describe the hidden edges, and pairs that only look like edges, by paths,
//     lookalikes, low-rank filters and the listed kernels (features.go).
//  3. Train small neural networks to tell the two apart.
//  4. Describe every pair by the whole network, and score it.
//
// Stacking link predictors in this way is due to Ghasemian et al., PNAS 117:23393, 2020.
package stack

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/perceptron"
)

// Plugin is the predictor "stack".
var Plugin = interfaces.Define[Stack](interfaces.Description{
	Name:     "stack",
	Predicts: interfaces.Links,
	Summary:  "Learns from hidden parts of the network itself, and from any side data; the default",
	Details: "It hides each fold of the interactions in turn, and trains small neural networks to find them again among " +
		"pairs that look alike. It sees degrees, short paths, the partners of similar proteins, low-rank filters, the " +
		"file's weights, and every listed kernel and embedder. A part that does not read the network also lends a protein " +
		"the partners of the proteins most like it, which is how one without known interactions is ranked. " +
		"A score is log odds up to a constant: it ranks, and is no probability.",
	Citation: "After Ghasemian et al., Stacking models for nearly optimal link prediction in complex networks, PNAS 117:23393, 2020",
})

// Stack holds the parameters.
type Stack struct {
	interfaces.Env
	Kernels   []interfaces.Named[interfaces.Kernel]   `param:"kernels" default:"go?,domains?,blast?,expression?" help:"kernels to learn from, beside the network's own features"`
	Embedders []interfaces.Named[interfaces.Embedder] `param:"embedders" default:"precomputed?" help:"embedders whose cosines to learn from"`
	Folds     int                                     `param:"folds" default:"10" range:"[2,100]" help:"the interactions are hidden in this many parts"`
	Examples  int                                     `param:"examples" default:"60000" range:"[100,10000000]" help:"no more folds are hidden once this many interactions have been"`
	Negatives int                                     `param:"negatives" default:"16" range:"[1,1000]" help:"other pairs drawn for each hidden interaction"`
	Networks  int                                     `param:"networks" default:"2" range:"[1,64]" help:"neural networks whose scores are averaged"`
	Epochs    int                                     `param:"epochs" default:"8" range:"[1,1000]" help:"passes over the examples"`
}

// The streams of the seed. Those of the networks come first, and those of the rounds last.
const (
	foldStream = 1000 + iota
	leafStream
	spectrumStream
	roundStreams
)

// fewestExamples is how many hidden edges, and other pairs, it takes to learn anything.
const fewestExamples = 30

// Predict implements [interfaces.Predictor].
func (s *Stack) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	rounds := s.planRounds(data.Network)
	if err := s.checkMemory(data.Network, len(rounds)); err != nil {
		return nil, err
	}
	parts, err := s.prepareParts(ctx, data, rounds[0])
	if err != nil {
		return nil, err
	}
	if len(parts.sides) > 0 {
		s.dealLeaves(rounds, data.Network)
	}
	whole, examples, err := s.describeAll(ctx, data, parts, rounds)
	if err != nil {
		return nil, errors.Join(err, parts.close())
	}
	model, err := s.train(ctx, examples)
	if err != nil {
		return nil, errors.Join(err, whole.close(), parts.close())
	}
	return &interfaces.Prediction{Links: newScores(whole, data, parts, model)}, nil
}

// checkMemory refuses a job whose examples and tables cannot fit. The sizes are rough.
func (s *Stack) checkMemory(network *interfaces.Sparse, rounds int) error {
	parts := float64(len(s.Kernels) + len(s.Embedders))
	examples := float64(rounds) * float64(min(network.EdgeCount()/s.Folds, s.Examples)) * float64(1+s.Negatives)
	tables := float64(min(s.Workers(), rounds+1))
	bytesPerExample, bytesPerTable := 250+50*parts, 1500*float64(network.Size())+150*float64(network.EdgeCount())
	return s.CheckMemory(examples*bytesPerExample+tables*bytesPerTable, "training", "lower stack.examples, stack.negatives or --threads, or use -p l3")
}

// describeAll returns the features of the whole network and the examples of all
// rounds. They are worked out side by side, and share the threads.
func (s *Stack) describeAll(ctx context.Context, data *interfaces.Dataset, parts *parts, rounds []round) (*table, []perceptron.Examples, error) {
	var whole *table
	var done atomic.Int64
	examples, tasks := make([]perceptron.Examples, len(rounds)), len(rounds)+1
	each := s.Env
	each.Threads /= tasks
	err := s.Parallel(ctx, tasks, func(_, i int) (err error) {
		if i == len(rounds) { // the shortest task comes last
			whole, err = describe(ctx, each, data, parts)
		} else {
			examples[i], err = s.play(ctx, each, rounds[i], data, parts)
		}
		s.Progress("hiding interactions", int(done.Add(1)), tasks)
		return err
	})
	if err != nil && whole != nil {
		err = errors.Join(err, whole.close())
	}
	return whole, examples, err
}

func (s *Stack) play(ctx context.Context, env interfaces.Env, r round, data *interfaces.Dataset, parts *parts) (perceptron.Examples, error) {
	visible, hidden := r.split(data.Network)
	t, err := describe(ctx, env, data.WithNetwork(visible), parts)
	if err != nil {
		return perceptron.Examples{}, err
	}
	examples, err := s.examples(ctx, r, t, data.Network, hidden)
	return examples, errors.Join(err, t.close())
}

func (s *Stack) train(ctx context.Context, examples []perceptron.Examples) (perceptron.Model, error) {
	var positives, negatives int
	for _, set := range examples {
		for _, positive := range set.Positive {
			if positive {
				positives++
			} else {
				negatives++
			}
		}
	}
	if min(positives, negatives) < fewestExamples {
		s.Notef("the network is too small to learn from, so pairs are ranked by their degrees and short paths alone")
		return perceptron.Model{}, nil
	}
	return perceptron.Training{
		Networks: s.Networks, Epochs: s.Epochs, Hidden: []int{32, 16}, Rate: 0.012,
		// The fewer the examples, the closer the model stays to the prior.
		Decay: min(2.5*math.Pow(1000/float64(positives), 1.3), 10),
	}.Fit(ctx, s.Env, examples)
}

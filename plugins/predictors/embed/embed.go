// Package embed predicts links from any embedder and any classifier.
package embed

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Plugin is the predictor embed.
var Plugin = interfaces.Define[Embed](interfaces.Description{
	Name:     "embed",
	Predicts: interfaces.Links,
	Summary:  "A classifier on the embedded vectors of a pair",
	Details: "An operator turns two vectors into one, entry by entry: hadamard is x·y, average (x + y)/2, l1 |x − y| " +
		"and l2 (x − y)². Several operators are put side by side: hadamard tells how alike two proteins are, and " +
		"average how sticky. The classifier learns to tell the training " +
		"interactions from as many random other pairs, and its probability is the score. A protein without a training " +
		"interaction is in none of those pairs, since nothing is known about it. A classifier that declares itself linear, without l1, " +
		"scores all pairs as one matrix product, which is far faster than any other choice. With rf, the search for the best pairs " +
		"passes over those that the first few trees rule out, which misses one of them in about 10⁷. With svc of an even degree, " +
		"it passes over those that the interactions' support vectors alone rule out, which misses none.",
	Citation: "Grover and Leskovec, node2vec: Scalable feature learning for networks, KDD 2016",
})

// Embed holds the parameters of the method.
type Embed struct {
	interfaces.Env
	Embedder   interfaces.Embedder   `param:"embedder" default:"node2vec" help:"gives each protein a vector"`
	Classifier interfaces.Classifier `param:"classifier" default:"logistic" help:"tells interactions from other pairs"`
	Operators  []string              `param:"operator" default:"hadamard,average" choices:"hadamard,average,l1,l2" help:"how two vectors become one"`
	MaxEdges   int                   `param:"max_edges" default:"100000" range:"[1,inf)" help:"most interactions to learn from; a larger network is sampled"`
}

// Validate refuses an empty list of operators.
func (m *Embed) Validate() error {
	if len(m.Operators) == 0 {
		return errors.New("operator needs at least one of hadamard, average, l1 and l2")
	}
	return nil
}

// Predict embeds the proteins and fits the classifier.
func (m *Embed) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	positives := m.sampleEdges(data.Network)
	negatives := sampleNonEdges(data.Network, len(positives), m.Rand(1))
	if len(negatives) == 0 {
		m.Notef("nothing to learn from, since no two proteins with partners lack an interaction: all pairs score alike")
		return &interfaces.Prediction{Links: interfaces.PairScores(len(data.Proteins), func(_, _ int32) float64 { return 0.5 })}, ctx.Err()
	}
	vectors, err := m.Embedder.Embed(ctx, data)
	if err != nil {
		return nil, err
	}

	describe, pairs := newDescriber(vectors, m.Operators), slices.Concat(negatives, positives)
	const bytesPerValue = 12 // ours, and a classifier's copy in float64
	bytes := bytesPerValue * float64(len(pairs)) * float64(describe.width())
	if err := m.CheckMemory(bytes, "fitting the classifier", "lower embed.max_edges, or use shorter vectors"); err != nil {
		return nil, err
	}
	x := describe.pairs(pairs, nil)
	y := slices.Concat(make([]int, len(negatives)), slices.Repeat([]int{1}, len(positives)))
	if m.WantsExamples {
		m.Record(interfaces.TrainingTable, interfaces.Table{
			interfaces.ColumnOf("protein_a", pairs, func(p interfaces.Pair) string { return data.Proteins[p.A] }),
			interfaces.ColumnOf("protein_b", pairs, func(p interfaces.Pair) string { return data.Proteins[p.B] }),
			interfaces.ColumnOf("label", y, func(class int) int64 { return int64(class) }),
			{Name: "vector", Values: x},
		})
	}
	model, err := m.Classifier.Fit(ctx, x, y)
	if err != nil {
		return nil, err
	}

	links, err := m.asProduct(ctx, describe, model, x)
	if err == nil && links == nil {
		return &interfaces.Prediction{Links: &classified{describe: describe, model: model, env: m.Env}}, nil
	}
	return &interfaces.Prediction{Links: links}, errors.Join(err, model.Close())
}

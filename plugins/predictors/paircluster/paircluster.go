// Package paircluster is the usual way from co-fractionation to complexes: classify
// pairs of proteins, keep the likely ones, and cluster that network.
package paircluster

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor pair-cluster.
var Plugin = interfaces.Define[Predictor](interfaces.Description{
	Name:    "pair-cluster",
	Summary: "Classifies pairs by whether they share a known complex, and clusters the likely ones",
	Details: "The pairs are the interactions, and those that a feature with a sparse score lists. The classifier learns from " +
		"those whose proteins are both in known complexes: the same one, or different ones. As in EPIC, there are at most " +
		"five negatives for each positive. Pairs of at least the threshold's probability go to the clusterer, with it as their weight.",
	Citation: "Hu et al., EPIC: software toolkit for elution profile-based inference of protein complexes, Nature Methods 16:737, 2019",
	Predicts: interfaces.Complexes,
	Requires: []interfaces.Input{interfaces.Known},
})

// Usual is the usual recipe, to compare with.
var Usual = interfaces.Preset{
	Name: "forest-clusterone", Use: "pair-cluster",
	Summary: "The usual recipe for co-fractionation, after EPIC and PrInCE: a random forest on correlations, then ClusterONE",
	Set:     map[string]string{"features": "correlations", "classifier": "rf", "rf.n_estimators": "100", "clusterer": "clusterone"},
}

// Predictor is pair-cluster.
type Predictor struct {
	interfaces.Env
	Features   []interfaces.Named[interfaces.Kernel] `param:"features" default:"overlap,sources?,evidence?,copurification?,coelution?" help:"kernels whose columns describe a pair"`
	Classifier interfaces.Classifier                 `param:"classifier" default:"gbdt" help:"tells pairs within a complex from pairs between complexes"`
	Clusterer  interfaces.Predictor                  `param:"clusterer" default:"clusterone" predicts:"complexes" help:"finds complexes in the scored network"`
	Threshold  float64                               `param:"threshold" default:"0.5" range:"(0,1]" help:"least probability of a pair that is kept"`
}

const negativesPerPositive = 5

// Predict describes, classifies and clusters.
func (p *Predictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	pool, x, err := p.describe(ctx, data.WithComplexes(nil))
	if err != nil {
		return nil, err
	}
	rows, classes := p.examples(data, graph.Pairs(pool))
	if !slices.Contains(classes, 0) || !slices.Contains(classes, 1) {
		return nil, interfaces.Invalidf("it needs pairs within known complexes and pairs between them, and the data lacks one kind; give more with --known")
	}
	model, err := p.Classifier.Fit(ctx, x.Take(rows), classes)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	probabilities, err := model.Probabilities(ctx, x)
	if err != nil {
		return nil, err
	}
	weights := make([]float64, x.Rows)
	for i := range weights {
		if probabilities[2*i+1] >= p.Threshold {
			weights[i] = probabilities[2*i+1]
		}
	}
	scored := data.Only([]interfaces.Input{interfaces.Known, interfaces.GO})
	scored.Network = graph.WithWeights(pool, graph.BothWays(pool, weights))
	return p.Clusterer.Predict(ctx, scored)
}

// describe returns the pairs as a network, and a row for each of its edges.
func (p *Predictor) describe(ctx context.Context, data *interfaces.Dataset) (*interfaces.Sparse, *interfaces.Vectors, error) {
	set, err := features.Prepare(ctx, data, p.Features...)
	if err != nil {
		return nil, nil, err
	}
	defer set.Close()
	table, err := set.Describe(ctx, data)
	if err != nil {
		return nil, nil, err
	}
	defer table.Close()
	listed, err := table.Listed(ctx, func(string) bool { return true })
	if err != nil {
		return nil, nil, err
	}
	pool := graph.Union(append(listed, data.Network)...)
	if err := p.CheckMemory(4*float64(pool.EdgeCount()*table.Width()), "describing pairs", "name fewer features"); err != nil {
		return nil, nil, err
	}
	x, err := table.Rows(ctx, p.Env, graph.Pairs(pool))
	return pool, x, err
}

// examples returns the pairs within known complexes, and a sample of those between them.
func (p *Predictor) examples(data *interfaces.Dataset, pairs []interfaces.Pair) (rows, classes []int) {
	var members [][]int32
	for _, c := range data.Complexes {
		members = append(members, c.Members)
	}
	var between []int
	holding := sets.Holders(members, len(data.Proteins))
	for i, pair := range pairs {
		if a, b := holding[pair.A], holding[pair.B]; len(sets.Intersection(a, b)) > 0 {
			rows, classes = append(rows, i), append(classes, 1)
		} else if len(a) > 0 && len(b) > 0 {
			between = append(between, i)
		}
	}
	for _, k := range p.Rand(0).Perm(len(between))[:min(len(between), negativesPerPositive*len(rows))] {
		rows, classes = append(rows, between[k]), append(classes, 0)
	}
	return rows, classes
}

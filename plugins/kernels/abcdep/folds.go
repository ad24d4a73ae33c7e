package abcdep

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/fuse"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// A fold holds all that is needed to judge weights on one set of hidden interactions.
type fold struct {
	pairs   []interfaces.Pair // the hidden interactions, and then other pairs
	hidden  int
	entries [][]float64 // by kernel, at the pairs
	rowSums [][]float64 // by kernel
}

// hideInTurn returns the folds that have something to rank.
func (a *ABCDEP) hideInTurn(ctx context.Context, data *interfaces.Dataset) ([]fold, error) {
	rng, edges := a.Rand(1), slices.Collect(data.Network.Edges())
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	var folds []fold
	for k := range a.Folds {
		start, end := k*len(edges)/a.Folds, (k+1)*len(edges)/a.Folds
		shown := interfaces.NewSparse(len(data.Proteins), slices.Concat(edges[:start], edges[end:]))
		if f := a.choosePairs(data.Network, shown, edges[start:end], rng); f.hidden > 0 && f.hidden < len(f.pairs) {
			if err := a.readKernels(ctx, &f, data.WithNetwork(shown)); err != nil {
				return nil, err
			}
			folds = append(folds, f)
		}
		a.Progress("rebuilding the kernels", k+1, a.Folds)
	}
	return folds, nil
}

// choosePairs leaves out the proteins with no interaction shown: that one of them
// is in the network at all would give its hidden interactions away.
func (a *ABCDEP) choosePairs(network, shown *interfaces.Sparse, hidden []interfaces.Edge, rng *rand.Rand) fold {
	var f fold
	for _, edge := range hidden {
		if shown.Degree(edge.A) > 0 && shown.Degree(edge.B) > 0 && f.hidden < a.Pairs {
			f.pairs, f.hidden = append(f.pairs, edge.Pair), f.hidden+1
		}
	}
	others, _ := graph.OtherPairs(network, func(protein int32) bool { return shown.Degree(protein) > 0 }, a.Pairs, rng)
	f.pairs = append(f.pairs, others...)
	return f
}

func (a *ABCDEP) readKernels(ctx context.Context, f *fold, data *interfaces.Dataset) error {
	kernels, err := fuse.Build(ctx, a.Env, a.Kernels, data)
	if err != nil {
		return err
	}
	defer kernels.Close()
	if f.entries, err = kernels.Entries(ctx, f.pairs); err != nil {
		return err
	}
	f.rowSums, err = kernels.RowSums(ctx)
	return err
}

func meanAUROC(folds []fold, weights []float64) (mean float64) {
	for _, f := range folds {
		scores := f.laplacianScores(weights)
		auroc, _ := metrics.Areas(scores[:f.hidden], scores[f.hidden:], 1)
		mean += auroc / float64(len(folds))
	}
	return mean
}

// laplacianScores estimates (I + αL)⁻¹ at the fold's pairs, in time linear in
// their number. With Δ = I + αD, the inverse is Δ⁻¹ + Δ⁻¹·αK·Δ⁻¹ plus longer
// paths, and its rows add up to 1. So row i leaves about κ·mᵢ to the longer
// paths, where mᵢ = αDᵢ/Δᵢ and κ is the mean m of a neighbour. That mass is
// spread over the columns in proportion to their own.
func (f fold) laplacianScores(weights []float64) []float64 {
	const share = 0.5 // rl's default, with the largest row sum standing in for ρ(L)
	degrees, scores := mix(f.rowSums, weights), mix(f.entries, weights)
	largest := floats.Max(degrees)
	if largest <= 0 {
		return scores
	}
	alpha, m := share/largest, make([]float64, len(degrees))
	for i, degree := range degrees {
		m[i] = alpha * degree / (1 + alpha*degree)
	}
	spread := floats.Dot(degrees, m) / floats.Sum(degrees) / floats.Sum(m)
	for at, pair := range f.pairs {
		a, b := m[pair.A], m[pair.B]
		scores[at] = alpha*scores[at]*((1-a)*(1-b)) + spread*(a*b) // 1 − m is 1/Δ
	}
	return scores
}

func mix(columns [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(columns[0]))
	for k, column := range columns {
		floats.AddScaled(sum, weights[k], column)
	}
	return sum
}

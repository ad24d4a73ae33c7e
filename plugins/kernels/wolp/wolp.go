// Package wolp is weight optimisation by linear programming, Eq. 4 of Huang, Liao
// and Wu (2018): it finds the fusion of kernels that comes nearest to a target.
package wolp

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/fuse"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// Plugin is the kernel "wolp".
var Plugin = interfaces.Define[WOLP](interfaces.Description{
	Name:    "wolp",
	Summary: "The fusion of several kernels that best imitates a target",
	Details: "The weights w ≥ 0 and a free constant c minimise the distance between c + Σ wᵢKᵢ and the target. " +
		"A kernel that accounts for under 1/10,000 of the target's standard deviation gets no weight. " +
		"A kernel as target is compared on all training interactions and a weighted sample of the other pairs. " +
		"The Barker target is inferred from the paper's outline: with p for a random walk with restart from the largest " +
		"component's hub, it is min(pᵢ, pⱼ)/(pᵢ + pⱼ) on the pairs among the hub's partners and as many proteins that " +
		"the walk reaches least. A weight measures a kernel's likeness to the target, not its worth for prediction. " + fuse.Details,
	Citation: fuse.Citation,
})

// WOLP fits a fusion to a target.
type WOLP struct {
	interfaces.Env
	Kernels fuse.Kernels      `param:"kernels" default:"adjacency,jaccard,neighbor-sum,blast?,expression?,domains?,go?" help:"the kernels to fuse"`
	Target  interfaces.Kernel `param:"target" default:"none" help:"the kernel to imitate; none for the Barker target"`
	Loss    string            `param:"loss" default:"l1" choices:"l1,l2" help:"absolute differences (a linear program) or squared ones"`
	Pairs   int               `param:"pairs" default:"50000" range:"[1,1e7]" help:"pairs without an interaction that are sampled, for a kernel as target"`
	Restart float64           `param:"restart" default:"0.15" range:"(0,1)" help:"the walk's chance to restart, for the Barker target"`
}

// A sample is the pairs on which fusion and target are compared.
type sample struct {
	pairs  []interfaces.Pair
	target []float64
	count  []float64 // how many pairs each stands for
}

// Validate refuses an empty list of kernels.
func (w *WOLP) Validate() error { return fuse.Validate(w.Kernels) }

// Similarity implements [interfaces.Kernel].
func (w *WOLP) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	s, err := w.sampleTarget(ctx, data)
	if err != nil {
		return nil, err
	}
	kernels, err := fuse.Build(ctx, w.Env, w.Kernels, data)
	if err != nil {
		return nil, err
	}
	defer kernels.Close()
	columns, err := kernels.Entries(ctx, s.pairs)
	if err != nil {
		return nil, err
	}
	weights, err := fit(ctx, w.Loss, columns, s.target, s.count)
	if err != nil {
		return nil, err
	}
	w.Notef("the weights measure each kernel's likeness to the target, not its worth for prediction; ENN's and Barker's targets depend on the network alone")
	return kernels.Fuse(ctx, weights)
}

func (w *WOLP) sampleTarget(ctx context.Context, data *interfaces.Dataset) (sample, error) {
	if w.Target == nil {
		return barker(ctx, w.Env, data.Network, w.Restart)
	}
	target, err := w.Target.Similarity(ctx, data)
	if err != nil {
		return sample{}, err
	}
	defer target.Close()
	others, standsFor := graph.OtherPairs(data.Network, func(int32) bool { return true }, w.Pairs, w.Rand(0))
	s := sample{pairs: others, count: slices.Repeat([]float64{standsFor}, len(others))}
	for edge := range data.Network.Edges() {
		s.pairs, s.count = append(s.pairs, edge.Pair), append(s.count, 1)
	}
	s.target = make([]float64, len(s.pairs))
	return s, target.Entries(ctx, s.pairs, s.target)
}

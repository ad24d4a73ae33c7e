// Package equal fuses kernels with equal weights.
package equal

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/fuse"
)

// Plugin is the kernel "equal".
var Plugin = interfaces.Define[Equal](interfaces.Description{
	Name:     "equal",
	Summary:  "The mean of several kernels",
	Details:  "The baseline that learned weights have to beat. " + fuse.Details,
	Citation: fuse.Citation,
})

// Equal gives every kernel the same weight.
type Equal struct {
	interfaces.Env
	Kernels fuse.Kernels `param:"kernels" default:"adjacency,jaccard,neighbor-sum,blast?,expression?,domains?,go?" help:"the kernels to fuse"`
}

// Validate refuses an empty list of kernels.
func (e *Equal) Validate() error { return fuse.Validate(e.Kernels) }

// Similarity implements [interfaces.Kernel].
func (e *Equal) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	kernels, err := fuse.Build(ctx, e.Env, e.Kernels, data)
	if err != nil {
		return nil, err
	}
	defer kernels.Close()
	return kernels.Fuse(ctx, slices.Repeat([]float64{1}, len(e.Kernels)))
}

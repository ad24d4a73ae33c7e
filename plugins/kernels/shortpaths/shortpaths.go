// Package shortpaths gives a learner the classic scores of two and three steps.
package shortpaths

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "paths".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "paths",
	Summary: "Features: common neighbours, resource allocation and L3",
	Details: "The columns common_neighbors, resource_allocation and l3 are the scores of the kernels of those names. " +
		"They tell whether two proteins share a complex, or complement each other. Alone, it scores the sum of the last two.",
})

// The columns that are discounted for hubs.
const (
	ResourceAllocation = "resource_allocation"
	L3                 = "l3"
)

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	discounted := func(power float64) walk.Step {
		return walk.Weigh(paths.ByDegree(data.Network, func(k float64) float64 { return math.Pow(max(k, 1), -power) }))
	}
	f.Add("common_neighbors", walk.New(f.Partners, f.Partners))
	f.Add(ResourceAllocation, walk.New(f.Partners, discounted(1), f.Partners))
	f.MarkHard()
	root := discounted(0.5)
	f.Add(L3, walk.New(f.Partners, root, f.Partners, root, f.Partners))
	f.MarkHard()
	return f.Matrix(f.Sum(ResourceAllocation, L3)), ctx.Err()
}

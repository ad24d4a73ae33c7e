// Package degree scores a pair by (kₓ + ½)(k_y + ½): preferential attachment
// (Barabási and Albert 1999), with a half so that isolated proteins are ranked too.
package degree

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "degree".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "degree",
	Summary: "Product of the degrees: the baseline that knows only the hubs",
	Details: "(kₓ + ½)(k_y + ½), where k is the number of partners. It reaches a high AUROC on most networks " +
		"without telling which hubs interact, so a method is worth what it gains over this one.",
	Citation: "Barabási and Albert, Emergence of scaling in random networks, Science 286:509, 1999",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel]. The matrix has rank 1.
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	n := data.Network.Size()
	return linalg.FromFactors(ctx, k.Env, n, interfaces.Factors{
		U: mat.NewDense(n, 1, paths.ByDegree(data.Network, func(degree float64) float64 { return degree + 0.5 })),
		C: mat.NewSymDense(1, []float64{1}),
	})
}

// Package neighborsum scores a pair by the sum of its degrees.
package neighborsum

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "neighbor-sum".
var Plugin = interfaces.Define[NeighborSum](interfaces.Description{
	Name:     "neighbor-sum",
	Summary:  "The two proteins' numbers of partners, added",
	Details:  "The score is kᵢ + kⱼ. The weights of interactions are not used.",
	Citation: "Huang, Liao and Wu (2018). Completing sparse and disconnected protein-protein network by deep learning. BMC Bioinformatics.",
})

// NeighborSum is kᵢ + kⱼ.
type NeighborSum struct{ interfaces.Env }

// Similarity returns k·1ᵀ + 1·kᵀ, which has rank two.
func (s NeighborSum) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	n := len(data.Proteins)
	u := mat.NewDense(n, 2, nil)
	for i := range n {
		u.SetRow(i, []float64{float64(data.Network.Degree(int32(i))), 1})
	}
	return linalg.FromFactors(ctx, s.Env, n, interfaces.Factors{U: u, C: mat.NewSymDense(2, []float64{0, 1, 1, 0})})
}

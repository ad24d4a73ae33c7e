// Package aane embeds proteins by their GO terms, smoothed over the network.
//
// It minimises ‖S − HHᵀ‖² + λ Σ wᵢⱼ‖hᵢ − hⱼ‖, where S holds the cosines of the
// proteins' attributes, by ADMM on H and a copy Z with scaled duals U.
//
// Huang, Li and Hu, Accelerated attributed network embedding, SDM 2017.
package aane

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Plugin is the embedder aane.
var Plugin = interfaces.Define[AANE](interfaces.Description{
	Name:     "aane",
	Requires: []interfaces.Input{interfaces.GO},
	Summary:  "Vectors that reproduce GO similarity and are close along edges",
	Details: "Minimises ‖S − HHᵀ‖² + lambda·Σ w(i,j)·‖h(i) − h(j)‖ by ADMM, where S holds the cosines of the proteins' " +
		"term sets and is never formed. The terms are the direct ones of process and function: as in GANE, " +
		"cellular components are left out because they name complexes. GANE's authors used GO slim, which is what " +
		"you get by giving a slim mapping as the annotations. Weights are divided by the largest. The start is the " +
		"leading singular vectors of the adjacency matrix's columns of greatest weight, ten for each dimension.",
	Citation: "Huang, Li and Hu, Accelerated attributed network embedding, SIAM International Conference on Data Mining, 2017",
})

// AANE is accelerated attributed network embedding.
type AANE struct {
	interfaces.Env
	Dimensions int     `param:"dimensions" default:"128" range:"[1,1024]" help:"length of a vector"`
	Lambda     float64 `param:"lambda" default:"0.1" range:"[0,1e6]" help:"weight of the network against the attributes"`
	Rho        float64 `param:"rho" default:"5" range:"[1e-6,1e6]" help:"ADMM's penalty"`
	Iterations int     `param:"iterations" default:"2" range:"[1,inf)" help:"updates of H"`
}

const rowsPerTask = 256

// Embed returns H.
func (m *AANE) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	n := len(data.Proteins)
	const matrices = 7 // H, Z, U, the result, and three within an update
	if err := m.CheckMemory(matrices*8*float64(n*m.Dimensions), "aane", "lower aane.dimensions"); err != nil {
		return nil, err
	}
	vectors := interfaces.NewVectors(n, m.Dimensions)
	if n == 0 {
		return vectors, nil
	}
	p := problem{m, graph.Rescaled(data.Network), newAttributes(data.Terms[interfaces.GO])}
	z, err := p.start(ctx)
	if err != nil {
		return nil, err
	}
	h, u := mat.DenseCopyOf(z), mat.NewDense(n, z.RawMatrix().Cols, nil)
	for iteration := range m.Iterations {
		if iteration > 0 {
			if err := p.update(ctx, z, h, u, +1); err != nil {
				return nil, err
			}
			u.Add(u, h)
			u.Sub(u, z)
		}
		if err := p.update(ctx, h, z, u, -1); err != nil {
			return nil, err
		}
		m.Progress("ADMM", iteration+1, m.Iterations)
	}
	for i := range n {
		for d, value := range h.RawRowView(i) {
			vectors.Row(i)[d] = float32(value)
		}
	}
	return vectors, nil
}

type problem struct {
	*AANE
	network    *interfaces.Sparse
	attributes attributes
}

// update solves for each row of x, which is H or Z, with the other one, y, fixed:
//
//	xᵢ (2YᵀY + (ρ + Σ cᵢⱼ) I) = 2 sᵢY + Σ cᵢⱼ yⱼ + ρ (yᵢ ± uᵢ),  cᵢⱼ = λ wᵢⱼ / ‖xᵢ − yⱼ‖
//
// In the eigenvectors of YᵀY, all these systems are diagonal.
func (p problem) update(ctx context.Context, x, y, u *mat.Dense, sign float64) error {
	n := p.network.Size()
	right, shifts := p.attributes.cosinesTimes(y), make([]float64, n)
	err := p.ParallelRanges(ctx, n, rowsPerTask, func(_, start, end int) error {
		for i := start; i < end; i++ {
			row := right.RawRowView(i)
			floats.Scale(2, row)
			floats.AddScaled(row, p.Rho, y.RawRowView(i))
			floats.AddScaled(row, sign*p.Rho, u.RawRowView(i))
			shifts[i] = p.Rho + p.pull(row, x.RawRowView(i), y, int32(i))
		}
		return nil
	})
	if err != nil {
		return err
	}
	gram, err := linalg.Inner(ctx, p.Env, y, y)
	if err != nil {
		return err
	}
	eigen, err := linalg.AllEigen(linalg.Symmetric(gram))
	if err != nil {
		return err
	}
	rotated, err := linalg.Product(ctx, p.Env, right, eigen.Vectors)
	if err != nil {
		return err
	}
	for i, shift := range shifts {
		row := rotated.RawRowView(i)
		for d, value := range eigen.Values {
			row[d] /= 2*value + shift
		}
	}
	return linalg.Mul(ctx, p.Env, x, rotated, eigen.Vectors.T())
}

// pull adds Σ cᵢⱼ yⱼ to row and returns Σ cᵢⱼ.
func (p problem) pull(row, xi []float64, y *mat.Dense, i int32) (total float64) {
	const apart = 1e-12 // nearer vectors are equal but for rounding, and the norm has no gradient there
	weights := p.network.Weights(i)
	for k, j := range p.network.Neighbors(i) {
		yj := y.RawRowView(int(j))
		if distance := floats.Distance(xi, yj, 2); distance > apart {
			c := p.Lambda * weights[k] / distance
			floats.AddScaled(row, c, yj)
			total += c
		}
	}
	return total
}

// Package spectrum describes pairs by the leading eigenvectors of the network,
// which see further than any short path.
package spectrum

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "spectrum".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "spectrum",
	Summary: "Features: low-rank filters of the adjacency matrix",
	Details: "With Q and λ the leading eigenpairs of the adjacency matrix, discounted for hubs, reconstruction is " +
		"Q·diag(λ)·Qᵀ. The column cosine compares the rows of Q·diag(λ), and is high for proteins with the same partners. " +
		"With the signs of λ it is signed_cosine, which is high for proteins that complement each other. " +
		"Alone, it scores the reconstruction. Weights are ignored.",
	Citation: "Halko, Martinsson and Tropp, Finding structure with randomness, SIAM Review 53:217, 2011",
})

// Kernel holds the parameters.
type Kernel struct {
	interfaces.Env
	Rank     int     `param:"rank" default:"80" range:"[1,1000]" help:"eigenvectors to keep; fewer beyond 50,000 proteins"`
	Discount float64 `param:"discount" default:"0.35" range:"[0,1]" help:"an interaction is divided by this power of each end's degree"`
}

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	if err := k.AddFilters(ctx, f, "", f.Partners.Out); err != nil {
		return nil, err
	}
	return f.Matrix(f.Sum("reconstruction")), nil
}

// AddFilters adds the three columns of a weighted network, with a prefix to their names.
func (k Kernel) AddFilters(ctx context.Context, f *features.Family, prefix string, network *interfaces.Sparse) error {
	spectrum, err := k.eigenpairs(ctx, network)
	if err != nil {
		return err
	}
	values, vectors := spectrum.Values, spectrum.Vectors
	n, rank := vectors.Dims()
	directions, signs := mat.NewDense(n, rank, nil), make([]float64, rank)
	for x := range n {
		// A protein far from every eigenvector has only rounding noise for a direction.
		const rounding = 1e-9
		row := floats.MulTo(directions.RawRowView(x), vectors.RawRowView(x), values)
		if floats.Norm(row, math.Inf(1)) < rounding || !evidence.Normalize(row) {
			clear(row)
			clear(vectors.RawRowView(x))
		}
	}
	roots := make([]float64, rank)
	for i, value := range values {
		signs[i], roots[i] = math.Copysign(1, value), math.Sqrt(math.Abs(value))
	}
	for x := range n {
		floats.Mul(vectors.RawRowView(x), roots)
	}
	f.Add(prefix+"reconstruction", linalg.SignedProducts(vectors, signs))
	f.Add(prefix+"cosine", linalg.SignedProducts(directions, nil))
	f.Add(prefix+"signed_cosine", linalg.SignedProducts(directions, signs))
	return nil
}

// eigenpairs are rough, since converging further costs more and predicts no better.
func (k Kernel) eigenpairs(ctx context.Context, network *interfaces.Sparse) (linalg.Eigen, error) {
	const mostValues = 4 << 20 // of the eigenvectors together
	const smoothing = 3        // partners that each protein is taken to have, so that lone pairs do not lead the spectrum
	n, discount := network.Size(), graph.Strengths(network)
	for x, strength := range discount {
		discount[x] = math.Pow(strength+smoothing, -k.Discount)
	}
	scaled := linalg.MapSparse(network, func(a, b int32, weight float64) float64 { return weight * (discount[a] * discount[b]) })
	return linalg.RoughEigen(ctx, k.Env, n, max(1, min(k.Rank, n/2, mostValues/n)), linalg.SparseOperator(k.Env, scaled))
}

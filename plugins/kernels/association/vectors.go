package association

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// These were chosen on hidden proteins of HuRI, with ESM-2's vectors.
const (
	// components of an embedding are kept. More make the regression no better.
	components = 128
	// closeComponents of them are enough to find the nearest neighbours.
	closeComponents = 64
	// ridge is the penalty of the regression, in proteins.
	ridge = 10
	// hubDiscount is the power of each end's degree that an interaction is divided by, so that a few hubs do not set the fit.
	hubDiscount = 0.35
)

// directions are an embedder's vectors, centred and shortened. Those of a language
// model all point much the same way, which hides their differences from a plain cosine.
type directions struct {
	name string
	// units has a row for each protein: its direction, and then a 1 for the intercept.
	units   *mat.Dense
	gram    *mat.Dense // unitsᵀ·units
	cosines interfaces.Matrix
}

func newDirections(ctx context.Context, env interfaces.Env, name string, vectors *interfaces.Vectors) (directions, error) {
	projected, err := linalg.PrincipalComponents(ctx, env, vectors, components)
	if err != nil {
		return directions{}, err
	}
	// A protein that was given the mean vector has only rounding noise for a direction.
	const rounding = 1e-4
	n, dim := projected.Dims()
	shortest := rounding * mat.Norm(projected, 2) / math.Sqrt(float64(n))
	units, leading := mat.NewDense(n, dim+1, nil), mat.NewDense(n, min(dim, closeComponents), nil)
	for x := range n {
		if row := projected.RawRowView(x); floats.Norm(row, 2) > shortest {
			copy(units.RawRowView(x), row)
			copy(leading.RawRowView(x), row)
			evidence.Normalize(units.RawRowView(x))
			evidence.Normalize(leading.RawRowView(x))
		}
		units.Set(x, dim, 1)
	}
	gram, err := linalg.Inner(ctx, env, units, units)
	if err != nil {
		return directions{}, err
	}
	cosines, err := linalg.FromFactors(ctx, env, n, evidence.Gram(leading, 1))
	return directions{name, units, gram, cosines}, err
}

// addRegression fits the adjacency matrix A by Z·W·Zᵀ, where Z holds the units of
// the proteins that have partners. With G = ZᵀZ + ridge·I, W is G⁻¹·ZᵀAZ·G⁻¹.
// Unlike a similarity, it can learn that unlike proteins bind.
func (d directions) addRegression(ctx context.Context, env interfaces.Env, f *features.Family) error {
	const smoothing = 3 // partners that each protein is taken to have
	n, dim := d.units.Dims()
	discount := paths.ByDegree(f.Partners.Out, func(k float64) float64 { return math.Pow(k+smoothing, -hubDiscount) })
	target := linalg.MapSparse(f.Partners.Out, func(a, b int32, _ float64) float64 { return discount[a] * discount[b] })
	image := mat.NewDense(n, dim, nil)
	if err := linalg.MulSparse(ctx, env, image, target, d.units); err != nil {
		return err
	}
	moments, err := linalg.Inner(ctx, env, d.units, image)
	if err != nil {
		return err
	}
	gram := mat.DenseCopyOf(d.gram)
	for x, degree := range f.Degrees {
		if degree == 0 {
			gram.RankOne(gram, -1, d.units.RowView(x), d.units.RowView(x))
		}
	}
	for i := range dim {
		gram.Set(i, i, gram.At(i, i)+ridge)
	}
	var inverse, w mat.Dense
	if err := inverse.Inverse(gram); err != nil {
		return err
	}
	w.Product(&inverse, moments, &inverse)
	factors := interfaces.Factors{U: d.units, C: linalg.Symmetric(&w)}
	fitted, err := linalg.FromFactors(ctx, env, n, factors)
	if err != nil {
		return err
	}
	f.Add(d.name+"_bilinear", fitted)
	strengths := make([]float64, n)
	err = linalg.MulVector(ctx, env, strengths, factors, slices.Repeat([]float64{1}, n))
	f.AddNode(d.name+"_bilinear_degree", strengths)
	return err
}

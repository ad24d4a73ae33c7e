package hope

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// tolerance bounds the error of an eigenpair or a series, relative to the largest value.
const tolerance = 1e-5

// A triplet is a singular value with its left and right vectors.
type triplet struct {
	sigma float64
	u, v  []float64
}

// proximities give the rank largest triplets of each S, the largest first.
var proximities = map[string]func(solver, context.Context, int) ([]triplet, error){
	"katz":             solver.katz,
	"rooted-pagerank":  solver.rootedPageRank,
	"common-neighbors": solver.commonNeighbors,
	"adamic-adar":      solver.adamicAdar,
}

type solver struct {
	env     interfaces.Env
	a       *interfaces.Sparse
	degrees []float64 // weighted
	decay   float64
}

func (m *HOPE) newSolver(network *interfaces.Sparse) solver {
	a := graph.Rescaled(network)
	return solver{m.Env, a, graph.Strengths(a), m.Decay}
}

func (s solver) eigen(ctx context.Context, count int, apply linalg.Operator) (linalg.Eigen, error) {
	return linalg.TopEigen(ctx, s.env, s.a.Size(), count, tolerance, apply)
}

// katz uses that S has A's eigenvectors, and the eigenvalues βλ/(1 − βλ). That
// favours positive λ, so it looks further down A's spectrum until none of the
// rest could matter.
func (s solver) katz(ctx context.Context, rank int) ([]triplet, error) {
	for count := 2 * rank; ; count *= 2 {
		eigen, err := s.eigen(ctx, count, linalg.SparseOperator(s.env, s.a))
		if err != nil {
			return nil, err
		}
		beta := s.decay / math.Abs(eigen.Values[0])
		katz := func(lambda float64) float64 { return beta * lambda / (1 - beta*lambda) }
		best := symmetricTriplets(eigen, katz)[:rank]
		bestOfRest := katz(math.Abs(eigen.Values[len(eigen.Values)-1]))
		if count >= s.a.Size() || bestOfRest <= best[rank-1].sigma+tolerance*best[0].sigma {
			return best, nil
		}
	}
}

func (s solver) commonNeighbors(ctx context.Context, rank int) ([]triplet, error) {
	eigen, err := s.eigen(ctx, rank, linalg.SparseOperator(s.env, s.a))
	return symmetricTriplets(eigen, func(lambda float64) float64 { return lambda * lambda }), err
}

func (s solver) adamicAdar(ctx context.Context, rank int) ([]triplet, error) {
	da := s.scaled(func(i, _ int32) float64 { return 1 / (2 * s.degrees[i]) })
	eigen, err := s.eigen(ctx, rank, compose(linalg.SparseOperator(s.env, s.a), da))
	return symmetricTriplets(eigen, func(lambda float64) float64 { return lambda }), err
}

// rootedPageRank is not symmetric: V holds the eigenvectors of SᵀS, and U is S·V/Σ.
func (s solver) rootedPageRank(ctx context.Context, rank int) ([]triplet, error) {
	forward := s.series(s.scaled(func(i, _ int32) float64 { return s.decay / s.degrees[i] }))
	backward := s.series(s.scaled(func(_, j int32) float64 { return s.decay / s.degrees[j] }))
	eigen, err := s.eigen(ctx, rank, compose(backward, forward))
	if err != nil {
		return nil, err
	}
	image := mat.NewDense(s.a.Size(), rank, nil)
	triplets, err := symmetricTriplets(eigen, math.Sqrt), forward(ctx, image, eigen.Vectors)
	for k, t := range triplets {
		floats.Scale(1/t.sigma, mat.Col(t.u, k, image))
	}
	return triplets, err
}

// series returns the operator (1 − decay)·(I + M + M² + …), for an M that shrinks by decay.
func (s solver) series(m linalg.Operator) linalg.Operator {
	terms := int(math.Ceil(math.Log(tolerance) / math.Log(s.decay)))
	return func(ctx context.Context, dst, x *mat.Dense) error {
		dst.Copy(x)
		product := mat.DenseCopyOf(x)
		for range terms {
			if err := m(ctx, product, dst); err != nil {
				return err
			}
			dst.Add(product, x)
		}
		dst.Scale(1-s.decay, dst)
		return nil
	}
}

// scaled returns the operator of A with each entry (i, j) multiplied by a factor.
func (s solver) scaled(factor func(i, j int32) float64) linalg.Operator {
	b := *s.a
	b.Value = slices.Clone(b.Value)
	for i := range int32(b.Size()) {
		for k, j := range b.Neighbors(i) {
			b.Weights(i)[k] *= factor(i, j)
		}
	}
	return linalg.SparseOperator(s.env, &b)
}

// compose returns the operator outer·inner.
func compose(outer, inner linalg.Operator) linalg.Operator {
	return func(ctx context.Context, dst, x *mat.Dense) error {
		between := mat.DenseCopyOf(x)
		return cmp.Or(inner(ctx, between, x), outer(ctx, dst, between))
	}
}

// symmetricTriplets returns the SVD of the matrix with the given eigenvectors
// and the eigenvalues f(λ).
func symmetricTriplets(eigen linalg.Eigen, f func(lambda float64) float64) []triplet {
	triplets := make([]triplet, len(eigen.Values))
	for k, lambda := range eigen.Values {
		t := triplet{math.Abs(f(lambda)), mat.Col(nil, k, eigen.Vectors), mat.Col(nil, k, eigen.Vectors)}
		floats.Scale(math.Copysign(1, f(lambda)), t.v)
		triplets[k] = t
	}
	slices.SortStableFunc(triplets, func(a, b triplet) int { return cmp.Compare(b.sigma, a.sigma) })
	return triplets
}

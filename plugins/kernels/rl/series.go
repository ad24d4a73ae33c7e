package rl

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/strip"
)

// errUseDense says that a kernel's factors do not help: the sparse part is too
// full, or it nearly cancels the low-rank part.
var errUseDense = errors.New("the kernel needs the dense inverse")

const (
	tolerance = 1e-12 // for the first term left out, beside a diagonal near 1
	mostTerms = 64    // for a kernel that is not negative, each term is under half the last
)

// A series is the inverse of B = Δ − αS, for a diagonal Δ and a sparse S:
//
//	B⁻¹ = Δ^-½·(I + G + G² + …)·Δ^-½, where G = αΔ^-½·S·Δ^-½.
//
// The number of terms is fixed beforehand, so a row does not depend on the others.
type series struct {
	scale  []float64          // Δ^-½
	step   *interfaces.Sparse // G
	terms  int                // the highest power of G
	radius float64            // at least ρ(G)
}

func newSeries(ctx context.Context, env interfaces.Env, sparse *interfaces.Sparse, degrees []float64, alpha float64) (*series, error) {
	s := &series{scale: make([]float64, len(degrees))}
	for i := range int32(len(degrees)) {
		// Without a low-rank part, α < 1/ρ(L) keeps this between 0 and 2.
		diagonal := 1 + alpha*(degrees[i]-sparse.At(i, i))
		if !(diagonal > 0.1 && diagonal < 100) {
			return nil, errUseDense
		}
		s.scale[i] = 1 / math.Sqrt(diagonal)
	}
	s.step = linalg.MapSparse(sparse, func(i, j int32, value float64) float64 {
		if i == j {
			return 0
		}
		return alpha * value * (s.scale[i] * s.scale[j])
	})
	return s, s.countTerms(ctx, env)
}

// countTerms uses the row sums of |G|ᵗ, which bound every entry of Gᵗ, and its eigenvalues.
func (s *series) countTerms(ctx context.Context, env interfaces.Env) error {
	magnitudes := interfaces.Factors{Sparse: s.step}
	if slices.ContainsFunc(s.step.Value, math.Signbit) {
		magnitudes.Sparse = linalg.MapSparse(s.step, func(_, _ int32, value float64) float64 { return math.Abs(value) })
	}
	sums, next := slices.Repeat([]float64{1}, len(s.scale)), make([]float64, len(s.scale))
	for s.terms = 0; s.terms <= mostTerms; s.terms++ {
		if err := linalg.MulVector(ctx, env, next, magnitudes, sums); err != nil || floats.Max(next) < tolerance {
			s.radius = math.Pow(floats.Max(next), 1/float64(s.terms+1))
			return err
		}
		sums, next = next, sums
	}
	return errUseDense
}

// reachAllPairs adds terms until they join the two ends of every component, or
// number mostTerms. Far pairs have tiny scores, but where nothing is added to
// them, they still rank above pairs with no path at all.
func (s *series) reachAllPairs() {
	const spare = 3 // beyond a pair's first term, which also covers a low guess of the diameter
	// The protein farthest from any other is at or near an end of its component.
	seenOnce, seenTwice := make([]bool, len(s.scale)), make([]bool, len(s.scale))
	for _, root := range graph.Partnered(s.step) {
		if !seenOnce[root] {
			end, _ := s.farthest(root, seenOnce)
			_, diameter := s.farthest(end, seenTwice)
			s.terms = max(s.terms, min(diameter+spare, mostTerms))
		}
	}
}

func (s *series) farthest(root int32, seen []bool) (protein int32, distance int) {
	seen[root] = true
	for ring := []int32{root}; ; distance++ {
		var next []int32
		for _, inner := range ring {
			for _, outer := range s.step.Neighbors(inner) {
				if !seen[outer] {
					seen[outer], next = true, append(next, outer)
				}
			}
		}
		if next == nil {
			return ring[0], distance
		}
		ring = next
	}
}

// slowerThanDense reports whether the dense inverse gives all rows sooner. It
// is false where that inverse is so long a job that a few rows should not pay for it.
func (s *series) slowerThanDense() bool {
	const (
		smallest, largest = 500, 10_000 // below, both take no time
		costOfEntry       = 5           // of a sparse product, in operations of a dense one
	)
	n := len(s.scale)
	return n >= smallest && n <= largest && costOfEntry*len(s.step.Index)*(s.terms-1) > n*n
}

// rows returns the sources' rows of Δ^-½·(I + G + G² + …), from the column first
// on, by Horner's rule.
func (s *series) rows(ctx context.Context, sources []int32, first int) *strip.Strip {
	sum, next := strip.New(len(s.scale), len(sources)), strip.New(len(s.scale), len(sources))
	for term := 0; term <= s.terms && ctx.Err() == nil; term++ {
		switch term {
		case 0:
		case 1: // so far each source has reached only itself
			for i, a := range sources {
				for k, b := range s.step.Neighbors(a) {
					next.Add(b, i, s.scale[a]*s.step.Weights(a)[k])
				}
			}
		case s.terms:
			next.Step(s.step, sum, first, 1, 0)
		default:
			next.Step(s.step, sum, 0, 1, 0)
		}
		for i, a := range sources {
			next.Add(a, i, s.scale[a])
		}
		sum, next = next, sum
	}
	next.Free()
	return sum
}

// solve returns B⁻¹·u.
func (s *series) solve(ctx context.Context, env interfaces.Env, u *mat.Dense) (*mat.Dense, error) {
	scaleRows := func(m *mat.Dense) *mat.Dense {
		for i, scale := range s.scale {
			floats.Scale(scale, m.RawRowView(i))
		}
		return m
	}
	sum := scaleRows(mat.DenseCopyOf(u))
	term, next := mat.DenseCopyOf(sum), mat.DenseCopyOf(sum)
	for range s.terms {
		if err := linalg.MulSparse(ctx, env, next, s.step, term); err != nil {
			return nil, err
		}
		floats.Add(sum.RawMatrix().Data, next.RawMatrix().Data)
		term, next = next, term
	}
	return scaleRows(sum), nil
}

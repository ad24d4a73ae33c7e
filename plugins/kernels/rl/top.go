package rl

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// leftToBound is the most that the terms after a short series may be, beside a bound on its second.
	leftToBound = 0.01
	// The pairs with the highest bounds are scored: so many for each that is wanted, and spare more.
	perWanted, spare = 2, 512
	// pairsPerCall fills a few strips, and still leaves work for several threads.
	pairsPerCall = 512
)

// Top gives the very list of a full scan, or false if that scan is needed.
// It ranks all pairs by the first terms of the series, and solves only the rows of the best.
func (m *inverse) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	short := *m.sparse
	for short.terms = 2; short.terms < m.sparse.terms && short.rest() > leftToBound; {
		short.terms++
	}
	if m.sparse.terms <= short.terms || k > m.Size() {
		return nil, false, nil
	}
	score := func(pairs []interfaces.Pair) ([]float64, error) {
		scores := make([]float64, len(pairs))
		return scores, m.env.ParallelRanges(ctx, len(pairs), pairsPerCall, func(_, start, end int) error {
			return m.Entries(ctx, pairs[start:end], scores[start:end])
		})
	}
	return rank.Shortcut{Bounds: m.boundsBy(&short), Candidates: perWanted*k + spare, Score: score}.Top(ctx, m.env, omitted, k)
}

// rest is ρ(G)ᵗ⁻², summed over the terms t that the series leaves out.
func (s *series) rest() float64 { return math.Pow(s.radius, float64(s.terms-1)) / (1 - s.radius) }

// bounds is the inverse with a short series, plus the most that the other terms can add.
// Term t is (Geₓ)ᵀGᵗ⁻²(Ge_y), which by Cauchy and Schwarz is at most |Geₓ|·|Ge_y|·ρ(G)ᵗ⁻².
// Only its rows are bounds.
type bounds struct {
	interfaces.Matrix
	tails []float64 // the product of two is what is added to their pair
}

func (m *inverse) boundsBy(short *series) bounds {
	tails, share := make([]float64, m.Size()), math.Sqrt(short.rest())
	for x := range tails {
		tails[x] = share * short.scale[x] * floats.Norm(short.step.Weights(int32(x)), 2)
	}
	return bounds{&inverse{m.Matrix, short, m.env}, tails}
}

func (b bounds) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	err := b.Matrix.Rows(ctx, block, dst)
	for n, x := b.Size(), block.Start; x < block.End; x++ {
		first := block.FirstColumn(x)
		floats.AddScaled(dst[(x-block.Start)*n:][first:n], b.tails[x], b.tails[first:])
	}
	return err
}

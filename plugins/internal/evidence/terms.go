package evidence

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Jaccard returns the weight of the terms that two proteins share, over the
// weight of those that either has. Each protein's set is sorted, and weight gives
// a term's worth from the share of the annotated proteins that have it.
//
// A pair with a protein that has no term of any worth gets the mean score of the
// other pairs. The matrix has factors when few pairs share a term.
func Jaccard(env interfaces.Env, kernel string, network *interfaces.Sparse, sets [][]int32, weight func(share float64) float64) interfaces.Matrix {
	annotated := 0.0
	for _, set := range sets {
		annotated += float64(min(len(set), 1))
	}
	t := &terms{TermIndex: indexTerms(sets, func(holders int) float64 { return weight(float64(holders) / annotated) })}
	for _, total := range t.Total {
		t.covered = append(t.covered, total > 0)
	}
	Report(env, kernel, t.covered)
	t.neutral = t.meanScore()
	newScorer := func() paths.Scorer { return termScorer{t, make([]float64, len(t.Weight))} }
	return termMatrix{paths.Matrix(network, newScorer), t, env}
}

type terms struct {
	*TermIndex
	covered []bool
	neutral float64
}

// score finishes a pair whose shared terms have the given weight.
func (t *terms) score(a, b int32, shared float64) float64 {
	switch {
	case shared > 0:
		return shared / (t.Total[a] + t.Total[b] - shared)
	case t.covered[a] && t.covered[b]:
		return 0
	default:
		return t.neutral
	}
}

// meanScore averages over the pairs of covered proteins, or evenly spaced rows of them.
func (t *terms) meanScore() float64 {
	const mostRows = 256
	var covered []int32
	for protein, has := range t.covered {
		if has {
			covered = append(covered, int32(protein))
		}
	}
	sum, pairs, row := 0.0, 0, make([]float64, len(t.Of))
	for spaced := range slices.Chunk(covered, len(covered)/mostRows+1) {
		t.Row(spaced[0], 0, row)
		row[spaced[0]] = 0
		for _, other := range covered {
			sum += row[other]
		}
		pairs += len(covered) - 1
	}
	return sum / float64(max(pairs, 1))
}

// Row implements [paths.Scorer].
func (t *terms) Row(x, first int32, row []float64) {
	clear(row[first:])
	for _, term := range t.Of[x] {
		weight := t.Weight[term]
		for _, y := range paths.From(t.Holders[term], first) {
			row[y] += weight
		}
	}
	for y := first; y < int32(len(row)); y++ {
		row[y] = t.score(x, y, row[y])
	}
}

type termScorer struct {
	*terms
	held []float64 // the weights of one protein's terms, and 0 for the others
}

// Some adds the same weights in the same order as Row.
func (s termScorer) Some(x int32, targets []int32, dst []float64) {
	for _, term := range s.Of[x] {
		s.held[term] = s.Weight[term]
	}
	for i, y := range targets {
		shared := 0.0
		for _, term := range s.Of[y] {
			shared += s.held[term]
		}
		dst[i] = s.score(x, y, shared)
	}
	for _, term := range s.Of[x] {
		s.held[term] = 0
	}
}

type termMatrix struct {
	interfaces.Matrix
	terms *terms
	env   interfaces.Env
}

// Factors gives the overlaps as the sparse part. With c marking the covered
// proteins, the neutral values are neutral·(1·1ᵀ − c·cᵀ).
func (m termMatrix) Factors(ctx context.Context) (*interfaces.Factors, error) {
	t, n := m.terms, m.Size()
	if t.hasBroadTerm() {
		return nil, nil
	}
	overlaps, err := paths.Store(ctx, m.env, n, func(reach *paths.Reach, x int32) {
		reach.Clear()
		for _, term := range t.Of[x] {
			reach.Add(t.Holders[term], t.Weight[term])
		}
	}, t.score)
	if overlaps == nil {
		return nil, err
	}
	factors := &interfaces.Factors{Sparse: overlaps}
	if t.neutral > 0 && slices.Contains(t.covered, false) {
		factors.U, factors.C = mat.NewDense(n, 2, nil), mat.NewSymDense(2, []float64{t.neutral, 0, 0, -t.neutral})
		for protein, has := range t.covered {
			factors.U.Set(protein, 0, 1)
			if has {
				factors.U.Set(protein, 1, 1)
			}
		}
	}
	return factors, nil
}

// hasBroadTerm spares storing a matrix that is sparse in name only.
func (t *terms) hasBroadTerm() bool {
	const smallestCrowd = 500 // fewer proteins are cheap either way
	return slices.ContainsFunc(t.Holders, func(sharing []int32) bool { return len(sharing) > max(smallestCrowd, len(t.Of)/3) })
}

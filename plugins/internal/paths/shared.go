package paths

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// mostStored bounds the entries of a matrix that is handed over as factors
// (600 MB). A hub of 10,000 partners alone makes twice as many.
const mostStored = 50_000_000

// Shared is a score over the neighbours that two proteins have in common. It is
// 0 where they have none.
type Shared struct {
	// Weight is the positive worth of a common neighbour of degree k.
	Weight func(k float64) float64
	// Finish, if not nil, turns the summed weights of a pair into its score.
	Finish func(network *interfaces.Sparse, a, b int32, sum float64) float64
}

// Matrix returns the scores, which are exactly symmetric. They come with sparse
// factors when those are small enough to hold.
func (s Shared) Matrix(env interfaces.Env, network *interfaces.Sparse) interfaces.Matrix {
	weight := ByDegree(network, s.Weight)
	newScorer := func() *sharedScorer { return &sharedScorer{s, network, weight, NewReach(network.Size())} }
	return sharedMatrix{Matrix(network, func() Scorer { return newScorer() }), env, newScorer}
}

type sharedScorer struct {
	Shared
	network *interfaces.Sparse
	weight  []float64
	reach   *Reach
}

func (s *sharedScorer) score(a, b int32, sum float64) float64 {
	if s.Finish == nil || sum == 0 {
		return sum
	}
	return s.Finish(s.network, a, b, sum)
}

func (s *sharedScorer) Row(x, first int32, row []float64) {
	clear(row[first:])
	s.reach.TwoSteps(s.network, x, first, s.weight)
	for _, y := range s.reach.Proteins {
		row[y] = s.score(x, y, s.reach.Value[y])
	}
}

// Some takes the cheaper of two ways: out from x and on to every protein, or
// back from each target to the neighbours of x. Both add in the same order.
func (s *sharedScorer) Some(x int32, targets []int32, dst []float64) {
	if Volume(s.network, s.network.Neighbors(x)) < Volume(s.network, targets) {
		s.reach.TwoSteps(s.network, x, 0, s.weight)
		for i, y := range targets {
			dst[i] = s.score(x, y, s.reach.Value[y])
		}
		return
	}
	s.reach.Clear()
	neighbors := s.network.Neighbors(x)
	for i, u := range neighbors {
		s.reach.Add(neighbors[i:i+1], s.weight[u])
	}
	for i, y := range targets {
		dst[i] = s.score(x, y, s.reach.Sum(s.network.Neighbors(y)))
	}
}

// Volume returns the sum of the proteins' degrees.
func Volume(network *interfaces.Sparse, proteins []int32) (sum int) {
	for _, p := range proteins {
		sum += network.Degree(p)
	}
	return sum
}

type sharedMatrix struct {
	interfaces.Matrix
	env       interfaces.Env
	newScorer func() *sharedScorer
}

func (m sharedMatrix) Factors(ctx context.Context) (*interfaces.Factors, error) {
	s, n := m.newScorer(), int32(m.Size())
	start := make([]int, n+1)
	for x := range n {
		s.reach.TwoSteps(s.network, x, 0, nil)
		start[x+1] = start[x] + len(s.reach.Proteins)
		// The user of the factors needs room for copies.
		const bytesPerEntry = 4 * 12
		if size := int64(start[x+1]); size > mostStored || m.env.Memory > 0 && size*bytesPerEntry > m.env.Memory || ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	stored := &interfaces.Sparse{Start: start, Index: make([]int32, start[n]), Value: make([]float64, start[n])}
	next := slices.Clone(start)
	for x := int32(0); x < n && ctx.Err() == nil; x++ {
		// Storing row x as column x leaves every row sorted.
		s.reach.TwoSteps(s.network, x, 0, s.weight)
		for _, y := range s.reach.Proteins {
			stored.Index[next[y]], stored.Value[next[y]] = x, s.score(x, y, s.reach.Value[y])
			next[y]++
		}
	}
	return &interfaces.Factors{Sparse: stored}, ctx.Err()
}

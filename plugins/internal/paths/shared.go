package paths

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
)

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
	s := m.newScorer()
	spread := func(reach *Reach, x int32) { reach.TwoSteps(s.network, x, 0, s.weight) }
	stored, err := Store(ctx, m.env, m.Size(), spread, s.score)
	if stored == nil {
		return nil, err
	}
	return &interfaces.Factors{Sparse: stored}, nil
}

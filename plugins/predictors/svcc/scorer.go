package svcc

import (
	"context"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// certain is where libsvm clips probabilities. A set that gets there has
// stopped growing, whichever classifier scores it.
const certain = 1 - 1e-7

// A scorer gives the probability that a set of the weighted network is a complex.
type scorer struct {
	interfaces.Model
	network   *interfaces.Sparse
	strengths []float64
}

func (p *Predictor) trainScorer(ctx context.Context, network *interfaces.Sparse, train examples) (s *scorer, err error) {
	s = &scorer{network: network, strengths: graph.Strengths(network)}
	s.Model, err = p.Scorer.Fit(ctx, s.describe(train.sets), train.classes)
	return s, err
}

func (s *scorer) describe(sets [][]int32) *interfaces.Vectors {
	x, sub := interfaces.NewVectors(len(sets), featureCount), s.newSubgraph()
	for i, members := range sets {
		sub.features(members, x.Row(i))
	}
	return x
}

func (s *scorer) newSubgraph() *subgraph {
	return &subgraph{network: s.network, strengths: s.strengths}
}

func (s *scorer) score(ctx context.Context, x *interfaces.Vectors) ([]float64, error) {
	if x.Rows == 0 {
		return nil, nil
	}
	probabilities, err := s.Probabilities(ctx, x)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, x.Rows)
	for i := range scores {
		scores[i] = min(probabilities[i*s.Classes()+complexClass], certain)
	}
	return scores, nil
}

func (s *scorer) scoreAll(ctx context.Context, env interfaces.Env, sets [][]int32) ([]interfaces.Complex, error) {
	const setsPerBatch = 4096
	scored := make([]interfaces.Complex, len(sets))
	err := env.ParallelRanges(ctx, len(sets), setsPerBatch, func(_, start, end int) error {
		scores, err := s.score(ctx, s.describe(sets[start:end]))
		for i, score := range scores {
			scored[start+i] = interfaces.Complex{Members: sets[start+i], Score: score}
		}
		env.Progress("scoring cliques", end, len(sets))
		return err
	})
	return scored, err
}

package svcc

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// certain is where libsvm clips probabilities. A set that gets there has
// stopped growing, whichever classifier scores it.
const certain = 1 - 1e-7

type weightedNetwork struct {
	*interfaces.Sparse
	strengths []float64 // the weighted degrees
}

func newWeightedNetwork(g *interfaces.Sparse) *weightedNetwork {
	return &weightedNetwork{g, graph.Strengths(g)}
}

// features returns a row for each sorted set of two or more proteins.
func (n *weightedNetwork) features(sets [][]int32) *interfaces.Vectors {
	x, others := interfaces.NewVectors(len(sets), featureCount), subgraph{weightedNetwork: n}
	var withLast shape
	for i, members := range sets {
		last := len(members) - 1
		if !slices.Equal(others.members, members[:last]) {
			others.reset(members[:last])
		}
		joining := others.linksOf(members[last])
		withLast.reset(&others, joining)
		withLast.describe(joining, n.strengths[members[last]], (*[featureCount]float32)(x.Row(i)))
	}
	return x
}

// A scorer gives the probability that a set of the weighted network is a complex.
type scorer struct {
	interfaces.Model
	network *weightedNetwork
}

func (p *Predictor) trainScorer(ctx context.Context, network *interfaces.Sparse, train examples) (s *scorer, err error) {
	s = &scorer{network: newWeightedNetwork(network)}
	s.Model, err = p.Scorer.Fit(ctx, s.network.features(train.sets), train.classes)
	return s, err
}

// score appends the probability of each row of features to scores.
func (s *scorer) score(ctx context.Context, features []float32, scores []float64) ([]float64, error) {
	if len(features) == 0 {
		return scores, nil
	}
	probabilities, err := s.Probabilities(ctx, &interfaces.Vectors{Rows: len(features) / featureCount, Dim: featureCount, Data: features})
	for at, classes := complexClass, s.Classes(); at < len(probabilities); at += classes {
		p := probabilities[at]
		if p > certain {
			p = certain
		}
		scores = append(scores, p)
	}
	return scores, err
}

func (s *scorer) scoreAll(ctx context.Context, env interfaces.Env, sets [][]int32) ([]interfaces.Complex, error) {
	const setsPerBatch = 4096
	scored := make([]interfaces.Complex, len(sets))
	err := env.ParallelRanges(ctx, len(sets), setsPerBatch, func(_, start, end int) error {
		scores, err := s.score(ctx, s.network.features(sets[start:end]).Data, nil)
		for i, score := range scores {
			scored[start+i] = interfaces.Complex{Members: sets[start+i], Score: score}
		}
		env.Progress("scoring cliques", end, len(sets))
		return err
	})
	return scored, err
}

package svcc

import (
	"context"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// seedsPerBatch sets grow in step, so that one call of the scorer, which may
// live in another process, rates all their neighbours.
const seedsPerBatch = 256

// grow adds to each seed the neighbour that raises its probability most, while that rises.
func (p *Predictor) grow(ctx context.Context, scorer *scorer, seeds []interfaces.Complex) ([]interfaces.Complex, error) {
	grown, growers := slices.Clone(seeds), make([]*grower, p.Workers())
	var done atomic.Int64
	err := p.ParallelRanges(ctx, len(seeds), seedsPerBatch, func(worker, start, end int) (err error) {
		if growers[worker] == nil {
			growers[worker] = &grower{Predictor: p, scorer: scorer, scanner: graph.NewScanner(scorer.network), set: scorer.newSubgraph()}
		}
		growing := make([]*interfaces.Complex, end-start)
		for i := range growing {
			growing[i] = &grown[start+i]
		}
		for len(growing) > 0 && err == nil {
			growing, err = growers[worker].step(ctx, growing)
		}
		p.Progress("growing seeds", int(done.Add(int64(end-start))), len(seeds))
		return err
	})
	return grown, err
}

type grower struct {
	*Predictor
	scorer  *scorer
	scanner *graph.Scanner
	set     *subgraph

	tried    []int32 // the neighbours of all sets, one after another
	features []float32
}

// step adds at most one protein to each set, and returns the sets that grew.
func (g *grower) step(ctx context.Context, growing []*interfaces.Complex) ([]*interfaces.Complex, error) {
	g.tried, g.features = g.tried[:0], g.features[:0]
	starts := make([]int, len(growing)+1)
	for i, c := range growing {
		if len(c.Members) < g.MaxSize && c.Score < certain {
			g.tryNeighbors(c.Members)
		}
		starts[i+1] = len(g.tried)
	}
	scores, err := g.scorer.score(ctx, &interfaces.Vectors{Rows: len(g.tried), Dim: featureCount, Data: g.features})
	if err != nil {
		return nil, err
	}
	var grew []*interfaces.Complex
	for i, c := range growing {
		if starts[i] == starts[i+1] {
			continue
		}
		if best := starts[i] + floats.MaxIdx(scores[starts[i]:starts[i+1]]); scores[best] > c.Score {
			c.Members, c.Score = sets.With(c.Members, g.tried[best]), scores[best]
			grew = append(grew, c)
		}
	}
	return grew, ctx.Err()
}

// tryNeighbors appends the features that the set would have with each of its
// neighbours. The most strongly tied come first, and so win a tie at [certain].
func (g *grower) tryNeighbors(members []int32) {
	start := len(g.tried)
	for _, neighbor := range g.scanner.Strongest(members, g.Neighbors) {
		g.tried = append(g.tried, neighbor.ID())
	}
	g.set.reset(members)
	weights := g.scanner.Between(g.tried[start:], members)
	for i, v := range g.tried[start:] {
		g.features = append(g.features, make([]float32, featureCount)...)
		g.set.featuresWith(v, weights[i*len(members):][:len(members)], g.features[len(g.features)-featureCount:])
	}
}

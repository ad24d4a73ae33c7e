package svcc

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// seedsPerBatch sets grow in step, so that one call of the scorer, which may
// live in another process, rates all their neighbours. The features of
// so many still fit the cache.
const seedsPerBatch = 32

// grow adds to each seed the neighbour that raises its probability most, while that rises.
func (p *Predictor) grow(ctx context.Context, scorer *scorer, seeds []interfaces.Complex) ([]interfaces.Complex, error) {
	grown, growers := slices.Clone(seeds), make([]*grower, p.Workers())
	var done atomic.Int64
	err := p.ParallelRanges(ctx, len(seeds), seedsPerBatch, func(worker, start, end int) (err error) {
		if growers[worker] == nil {
			growers[worker] = &grower{Predictor: p, scorer: scorer, scanner: graph.NewScanner(scorer.network), set: scorer.newSubgraph()}
		}
		growing := make([]seedling, end-start)
		for i := range growing {
			growing[i].Complex = &grown[start+i]
		}
		for len(growing) > 0 && err == nil {
			growing, err = growers[worker].step(ctx, growing)
		}
		p.Progress("growing seeds", int(done.Add(int64(end-start))), len(seeds))
		return err
	})
	return grown, err
}

// A seedling is a set that is still growing.
type seedling struct {
	*interfaces.Complex
	// weakest is the weight that tied the last of its tried neighbours to it.
	weakest float32
}

type grower struct {
	*Predictor
	scorer  *scorer
	scanner *graph.Scanner
	set     *subgraph

	tried    []shortlist.Item // the neighbours of all sets, one after another
	features []float32
	proteins []int32
}

// step adds at most one protein to each set, and returns the sets that grew.
func (g *grower) step(ctx context.Context, growing []seedling) ([]seedling, error) {
	g.tried, g.features = g.tried[:0], g.features[:0]
	starts := make([]int, len(growing)+1)
	for i, c := range growing {
		if len(c.Members) < g.MaxSize && c.Score < certain {
			g.tryNeighbors(c.Members, g.strongest(&growing[i]))
		}
		starts[i+1] = len(g.tried)
	}
	scores, err := g.scorer.score(ctx, &interfaces.Vectors{Rows: len(g.tried), Dim: featureCount, Data: g.features})
	if err != nil {
		return nil, err
	}
	grew := growing[:0]
	for i, c := range growing {
		best := starts[i]
		for j := best; j < starts[i+1]; j++ {
			// The most strongly tied wins a tie, as there are many at [certain].
			if scores[j] > scores[best] || scores[j] == scores[best] && g.tried[j] > g.tried[best] {
				best = j
			}
		}
		if best < starts[i+1] && scores[best] > c.Score {
			c.Members, c.Score = sets.With(c.Members, g.tried[best].ID()), scores[best]
			grew = append(grew, c)
		}
	}
	return grew, ctx.Err()
}

// strongest returns the neighbours to try. Ties only strengthen as a set grows,
// so nearly always enough of them reach the weakest of the last step.
func (g *grower) strongest(c *seedling) []shortlist.Item {
	neighbors := g.scanner.Strongest(c.Members, g.Neighbors, c.weakest)
	if len(neighbors) < g.Neighbors && c.weakest > 0 {
		neighbors = g.scanner.Strongest(c.Members, g.Neighbors, 0)
	}
	if c.weakest = 0; len(neighbors) == g.Neighbors {
		c.weakest = slices.Min(neighbors).Value()
	}
	return neighbors
}

// tryNeighbors appends the features that the set would have with each of the neighbours.
func (g *grower) tryNeighbors(members []int32, neighbors []shortlist.Item) {
	g.tried, g.proteins = append(g.tried, neighbors...), g.proteins[:0]
	for _, neighbor := range neighbors {
		g.proteins = append(g.proteins, neighbor.ID())
	}
	start := len(g.features)
	g.features = slices.Grow(g.features, len(neighbors)*featureCount)[:len(g.tried)*featureCount]
	g.set.reset(members)
	weights := g.scanner.Between(g.proteins, members)
	for i, v := range g.proteins {
		g.set.featuresWith(v, weights[i*len(members):][:len(members)], g.features[start+i*featureCount:])
	}
}

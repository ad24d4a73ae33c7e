package svcc

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// seedsPerBatch sets grow in step, so that one call of the scorer, which may
// live in another process, rates all their neighbours. The features of
// so many still fit the cache.
const seedsPerBatch = 32

// grow adds to each seed the neighbour that raises its probability most, while that rises.
func (p *Predictor) grow(ctx context.Context, scorer *scorer, seeds []interfaces.Complex) ([]interfaces.Complex, error) {
	batches := make([]batch, (len(seeds)+seedsPerBatch-1)/seedsPerBatch)
	for i, seed := range seeds {
		batches[i/seedsPerBatch].add(seed.Members, seed.Score)
	}
	growers := make([]*grower, p.Workers()) // from here on, even len(seeds) would keep them in memory
	var done atomic.Int64
	err := p.Parallel(ctx, len(batches), func(worker, i int) (err error) {
		if growers[worker] == nil {
			growers[worker] = &grower{Predictor: p, scorer: scorer, surveyor: newSurveyor(scorer.network.Sparse)}
		}
		batches[i], err = growers[worker].growBatch(ctx, &batches[i])
		p.Progress("growing seeds", int(done.Add(1)), len(batches))
		return err
	})
	grown := make([]interfaces.Complex, 0, len(batches)*seedsPerBatch)
	for i := range batches {
		grown = append(grown, batches[i].sets()...)
	}
	return grown, err
}

// A batch holds sets in one array. The scorer's answers keep the garbage collector busy,
// which would otherwise follow a pointer for each of very many seeds each time.
type batch struct {
	members []int32
	count   int
	ends    [seedsPerBatch]int
	scores  [seedsPerBatch]float64
}

func (b *batch) add(members []int32, score float64) {
	b.members = append(b.members, members...)
	slices.Sort(b.members[len(b.members)-len(members):])
	b.ends[b.count], b.scores[b.count] = len(b.members), score
	b.count++
}

func (b *batch) sets() (sets []interfaces.Complex) {
	start := 0
	for i, end := range b.ends[:b.count] {
		sets, start = append(sets, interfaces.Complex{Members: b.members[start:end:end], Score: b.scores[i]}), end
	}
	return sets
}

// A seedling is a set that grows.
type seedling struct {
	set      subgraph
	score    float64
	frontier frontier

	// In this step:
	tried     []neighbor
	best      neighbor
	bestScore float64
}

type grower struct {
	*Predictor
	scorer    *scorer
	surveyor  *surveyor
	seedlings [seedsPerBatch]seedling

	shape    shape
	features []float32 // of all sets with each of their tried neighbours
	scores   []float64
}

func (g *grower) growBatch(ctx context.Context, seeds *batch) (grown batch, err error) {
	var growing []*seedling
	for i, seed := range seeds.sets() {
		c := &g.seedlings[i]
		c.set.weightedNetwork, c.score = g.scorer.network, seed.Score
		if c.set.reset(seed.Members); g.mayGrow(c) {
			g.surveyor.reset(&c.frontier, c.set.members, g.Neighbors)
			growing = append(growing, c)
		}
	}
	for len(growing) > 0 && err == nil {
		growing, err = g.step(ctx, growing)
	}
	for i := range seeds.count {
		grown.add(g.seedlings[i].set.members, g.seedlings[i].score)
	}
	return grown, err
}

func (g *grower) mayGrow(c *seedling) bool {
	return len(c.set.members) < g.MaxSize && c.score < certain
}

// step adds at most one protein to each set, and returns the sets that may grow further.
func (g *grower) step(ctx context.Context, growing []*seedling) ([]*seedling, error) {
	// Nothing beats a most strongly tied neighbour that makes a set certain, so
	// a set that is close to that tries a few of them before the rest.
	const near, few = 0.99, 8
	first := slices.DeleteFunc(slices.Clone(growing), func(c *seedling) bool { return c.score < near })
	if err := g.try(ctx, first, min(few, g.Neighbors)); err != nil {
		return nil, err
	}
	rest := slices.DeleteFunc(slices.Clone(growing), func(c *seedling) bool { return c.score >= near && c.bestScore >= certain })
	if err := g.try(ctx, rest, g.Neighbors); err != nil {
		return nil, err
	}
	growing = slices.DeleteFunc(growing, func(c *seedling) bool { return c.bestScore <= c.score })
	for _, c := range growing {
		simd.Prefetch(c.set.Neighbors(c.best.tie.protein()))
	}
	return slices.DeleteFunc(growing, func(c *seedling) bool { return !g.addBest(c) }), ctx.Err()
}

// try finds the best of each set's count most strongly tied neighbours.
func (g *grower) try(ctx context.Context, sets []*seedling, count int) (err error) {
	g.features = g.features[:0]
	for _, c := range sets {
		c.tried = g.surveyor.strongest(c.tried, &c.frontier, count)
		g.describe(c, c.tried)
	}
	if g.scores, err = g.scorer.score(ctx, g.features, g.scores[:0]); err != nil {
		return err
	}
	scores := g.scores
	for _, c := range sets {
		best, bestScore := neighbor{}, c.score
		for i, score := range scores[:len(c.tried)] {
			// The most strongly tied wins a draw, as there are many at [certain].
			if score >= bestScore && (score > bestScore || c.tried[i].tie > best.tie) {
				best, bestScore = c.tried[i], score
			}
		}
		c.best, c.bestScore, scores = best, bestScore, scores[len(c.tried):]
	}
	return nil
}

// describe appends the features that the set would have with each of the neighbours.
func (g *grower) describe(c *seedling, neighbors []neighbor) {
	start, size := len(g.features), len(neighbors)*featureCount
	g.features = slices.Grow(g.features, size)[:start+size]
	rows, strengths := g.features[start:], c.set.strengths
	var previous []link
	for i, n := range neighbors {
		joining := c.frontier.linksOf(n)
		if !sameShape(joining, previous) {
			g.shape.reset(&c.set, joining)
			previous = joining
		}
		g.shape.describe(joining, strengths[n.tie.protein()], (*[featureCount]float32)(rows[i*featureCount:]))
	}
}

// addBest makes the best neighbour a member, and reports whether the set may grow further.
func (g *grower) addBest(c *seedling) bool {
	f := &c.frontier
	c.set.add(c.best.tie.protein(), f.linksOf(c.best))
	if c.score = c.bestScore; !g.mayGrow(c) {
		return false
	}
	c.set.summarise()
	g.surveyor.include(f, c.set.members, len(c.set.members)-1)
	if f.lacks(g.Neighbors) {
		// No partner took the new member's place. It cannot happen again with a spare one for each step.
		g.surveyor.reset(f, c.set.members, g.Neighbors+min(g.MaxSize, c.set.Size()))
	}
	return true
}

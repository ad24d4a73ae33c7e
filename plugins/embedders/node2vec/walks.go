package node2vec

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// walksAbreast advance in step, so that their waits for memory overlap.
const walksAbreast = 64

// A corpus is walks of one length. In an undirected network none ends early.
type corpus struct {
	length int
	steps  []int32
	visits []float64 // by protein
}

func (c corpus) count() int       { return len(c.steps) / c.length }
func (c corpus) at(i int) []int32 { return c.steps[i*c.length : (i+1)*c.length] }

// simulate makes Walks passes, each of which starts a walk at every protein that
// has a partner, in a new random order.
func (m *Node2Vec) simulate(ctx context.Context, network *interfaces.Sparse, rng *rand.Rand) (corpus, error) {
	partnered := graph.Partnered(network)
	starts := slices.Repeat(partnered, m.Walks)
	for pass := range slices.Chunk(starts, max(len(partnered), 1)) {
		rng.Shuffle(len(pass), func(i, j int) { pass[i], pass[j] = pass[j], pass[i] })
	}
	walks := corpus{m.WalkLength, make([]int32, len(starts)*m.WalkLength), make([]float64, network.Size())}
	walker, streams := newWalker(network, m.P, m.Q), interfaces.Env{Seed: rng.Uint64()}
	visits := make([][]float64, m.Workers())
	var done atomic.Int64
	err := m.ParallelRanges(ctx, len(starts), walksAbreast, func(worker, start, end int) error {
		steps := walks.steps[start*m.WalkLength : end*m.WalkLength]
		walker.walk(starts[start:end], steps, streams.Rand(start))
		if visits[worker] == nil {
			visits[worker] = make([]float64, network.Size())
		}
		for _, protein := range steps {
			visits[worker][protein]++
		}
		m.Progress("random walks", int(done.Add(int64(end-start))), len(starts))
		return nil
	})
	for _, counts := range visits {
		if counts != nil {
			floats.Add(walks.visits, counts) // whole numbers, so the order does not matter
		}
	}
	return walks, err
}

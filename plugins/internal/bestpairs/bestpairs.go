// Package bestpairs holds the steps of a search for the best pairs that does not score them all.
package bestpairs

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// First sorts the edges, and returns the best count. Equal scores are in the order of their proteins.
func First(edges []interfaces.Edge, count int) []interfaces.Edge {
	slices.SortFunc(edges, func(a, b interfaces.Edge) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), a.Compare(b.Pair)) })
	return edges[:min(len(edges), count)]
}

// A List collects pairs, and forgets those that cannot be among the best Most.
type List struct {
	Most int
	// Floor is what a score must reach to be worth adding.
	Floor float64
	// Edges are in no useful order, and may be up to twice as many as are wanted.
	Edges []interfaces.Edge
}

// Add adds the pair of two proteins.
func (l *List) Add(x, y int32, score float64) {
	l.Edges = append(l.Edges, interfaces.Edge{Pair: interfaces.Pair{A: min(x, y), B: max(x, y)}, Weight: score})
	if len(l.Edges)/2 >= l.Most {
		l.Edges = First(l.Edges, l.Most)
		l.Floor = l.Edges[l.Most-1].Weight
	}
}

// Scan returns, in no useful order, the best most of the blocks' pairs that are not known and score at least least.
func Scan(
	ctx context.Context, env interfaces.Env, m interfaces.Matrix, blocks []interfaces.Block, known *interfaces.Sparse, least float64, most int,
) (found []interfaces.Edge, err error) {
	n, lists, buffers := m.Size(), slices.Repeat([]List{{Most: most, Floor: least}}, env.Workers()), make([][]float64, env.Workers())
	err = env.Parallel(ctx, len(blocks), func(worker, i int) error {
		block, list := blocks[i], lists[worker]
		buffers[worker] = slices.Grow(buffers[worker][:0], block.Len()*n)[:block.Len()*n]
		err := m.Rows(ctx, block, buffers[worker])
		for a := block.Start; a < block.End; a++ {
			for b, row := a+1, buffers[worker][(a-block.Start)*n:][:n]; b < n; b++ {
				if row[b] >= list.Floor && !known.Has(int32(a), int32(b)) {
					list.Add(int32(a), int32(b), row[b])
				}
			}
		}
		lists[worker] = list
		return err
	})
	for _, list := range lists {
		found = append(found, list.Edges...)
	}
	if len(found) > most {
		found = First(found, most)
	}
	return found, err
}

// Rescore replaces the edges' weights by their scores in m.
func Rescore(ctx context.Context, env interfaces.Env, m interfaces.Matrix, network *interfaces.Sparse, edges []interfaces.Edge) error {
	pairs := make([]interfaces.Pair, len(edges))
	for i, e := range edges {
		pairs[i] = e.Pair
	}
	scores, err := features.Entries(ctx, env, m, network, pairs)
	for i, score := range scores {
		edges[i].Weight = score
	}
	return err
}

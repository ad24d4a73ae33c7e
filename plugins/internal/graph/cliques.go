package graph

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
)

// CliqueLimit is the most maximal cliques that are listed, unless the network
// has more edges than this: then it is their number.
const CliqueLimit = 1_000_000

// CliqueLimitHelp tells users of [CliqueLimit].
const CliqueLimitHelp = "If a network has more than a million maximal cliques, and more than it has edges, " +
	"each edge is instead extended greedily to one, and a note says so."

const tooDense = "keep only confident interactions with --min-score"

// Cliques returns the maximal cliques of at least minSize proteins, which is
// two or more, in lexical order. A dense network has exponentially many, so
// past [CliqueLimit] it says so and returns one greedy maximal clique an edge.
func Cliques(ctx context.Context, env interfaces.Env, g *interfaces.Sparse, minSize int) ([][]int32, error) {
	return cliquesUpTo(ctx, env, g, minSize, max(CliqueLimit, g.EdgeCount()))
}

func cliquesUpTo(ctx context.Context, env interfaces.Env, g *interfaces.Sparse, minSize, limit int) ([][]int32, error) {
	search := cliqueSearch{g: g, later: laterNeighbors(g), minSize: minSize, limit: int64(limit)}
	// Counting first spares the memory of a million large cliques that would be thrown away.
	if _, err := search.run(ctx, env, "counting cliques"); err != nil {
		return nil, err
	}
	var cliques [][]int32
	var err error
	if count := search.found.Swap(0); count > search.limit {
		env.Notef("the network has more than %d maximal cliques, so one greedy clique is taken for each edge", limit)
		cliques, err = greedyCliques(ctx, env, g, minSize)
	} else {
		const bytesPerClique, bytesPerMember = 100, 4
		bytes := bytesPerClique*float64(count) + bytesPerMember*float64(search.members.Load())
		if err := env.CheckMemory(bytes, "listing the maximal cliques", tooDense); err != nil {
			return nil, err
		}
		search.keep = true
		cliques, err = search.run(ctx, env, "listing cliques")
	}
	slices.SortFunc(cliques, slices.Compare)
	return slices.CompactFunc(cliques, slices.Equal), err
}

// ByDensity returns the sets as complexes, scored by their weighted density in g.
func ByDensity(ctx context.Context, env interfaces.Env, g *interfaces.Sparse, sets [][]int32) ([]interfaces.Complex, error) {
	return Scan(ctx, env, "ranking cliques", g, len(sets), func(s *Scanner, i int) interfaces.Complex {
		return interfaces.Complex{Members: sets[i], Score: s.Density(sets[i])}
	})
}

// laterNeighbors returns each protein's partners that peeling removes after it.
// They are few, even for a hub.
func laterNeighbors(g *interfaces.Sparse) [][]int32 {
	_, order := CoreNumbers(g)
	later, peeled := make([][]int32, g.Size()), make([]bool, g.Size())
	all := make([]int32, 0, g.EdgeCount())
	for _, v := range order {
		start := len(all)
		for _, u := range g.Neighbors(v) {
			if !peeled[u] {
				all = append(all, u)
			}
		}
		later[v], peeled[v] = all[start:], true
	}
	return later
}

// cliqueSearch is Bron and Kerbosch's search with Tomita's pivots, started from
// each protein in degeneracy order (Eppstein, Löffler and Strash, 2010).
type cliqueSearch struct {
	g       *interfaces.Sparse
	later   [][]int32
	minSize int
	keep    bool
	limit   int64

	found, members atomic.Int64 // cliques, and the sum of their sizes
}

func (s *cliqueSearch) run(ctx context.Context, env interfaces.Env, stage string) ([][]int32, error) {
	newBranch := func() *branch { return &branch{cliqueSearch: s, ctx: ctx, column: make([]int32, s.g.Size())} }
	byRoot, err := Map(ctx, env, stage, s.g.Size(), newBranch, (*branch).from)
	return slices.Concat(byRoot...), err
}

// A branch finds the cliques whose earliest protein is one root. Its rows say
// which of the root's later neighbours each neighbour is linked to: first a row
// for each later neighbour, then those of the earlier ones.
type branch struct {
	*cliqueSearch
	ctx      context.Context
	column   []int32 // for a later neighbour of the root, 1 + its place among them
	names    []int32 // the later neighbours
	rows     bitRows
	levels   bitRows // the candidates at each depth
	excluded []int32 // a stack of lists of rows
	clique   []int32
	cliques  [][]int32
}

func (b *branch) stopped() bool { return b.found.Load() > b.limit || b.ctx.Err() != nil }

func (b *branch) from(root int) [][]int32 {
	b.names, b.cliques = b.later[root], nil
	if len(b.names)+1 < b.minSize || b.stopped() {
		return nil
	}
	b.fillRows(int32(root))
	b.levels.reset(len(b.names)+1, len(b.names))
	for i := range b.names {
		b.levels.row(0).add(i)
	}
	b.clique = append(b.clique[:0], int32(root))
	b.extend(0, 0)
	return b.cliques
}

func (b *branch) fillRows(root int32) {
	for i, v := range b.names {
		b.column[v] = int32(i) + 1
	}
	b.rows.reset(b.g.Degree(root), len(b.names))
	b.excluded = b.excluded[:0]
	for _, v := range b.g.Neighbors(root) {
		row, isLater := int(b.column[v])-1, b.column[v] > 0
		if !isLater {
			row = len(b.names) + len(b.excluded)
		}
		linked := false
		for _, u := range b.later[v] {
			if column := int(b.column[u]) - 1; column >= 0 {
				linked = true
				b.rows.row(row).add(column)
				if isLater {
					b.rows.row(column).add(row)
				}
			}
		}
		if linked && !isLater {
			b.excluded = append(b.excluded, int32(row))
		}
	}
	for _, v := range b.names {
		b.column[v] = 0
	}
}

// extend lists the maximal cliques that add candidates of this depth to the
// present clique, and that no row of excluded[from:] would enlarge.
func (b *branch) extend(depth, from int) {
	candidates := b.levels.row(depth)
	count := candidates.shared(candidates)
	if len(b.clique)+count < b.minSize {
		return
	}
	if count == 0 {
		if from == len(b.excluded) {
			b.report()
		}
		return
	}
	pivot := b.pivot(candidates, count, b.excluded[from:])
	for v := range candidates.all() {
		if pivot.has(v) {
			continue
		}
		if b.stopped() {
			return
		}
		end := len(b.excluded)
		for _, row := range b.excluded[from:end] {
			if b.rows.row(int(row)).has(v) {
				b.excluded = append(b.excluded, row)
			}
		}
		b.levels.row(depth+1).setIntersection(candidates, b.rows.row(v))
		b.clique = append(b.clique, b.names[v])
		b.extend(depth+1, end)
		b.clique = b.clique[:len(b.clique)-1]
		b.excluded = append(b.excluded[:end], int32(v))
		candidates.remove(v)
	}
}

// pivot returns the row that is linked to the most of the count candidates.
func (b *branch) pivot(candidates bitset, count int, excluded []int32) bitset {
	best, most := 0, -1
	for _, row := range excluded {
		if links := candidates.shared(b.rows.row(int(row))); links > most {
			best, most = int(row), links
		}
	}
	for row := range candidates.all() {
		if most >= count-1 {
			break
		}
		if links := candidates.shared(b.rows.row(row)); links > most {
			best, most = row, links
		}
	}
	return b.rows.row(best)
}

func (b *branch) report() {
	b.found.Add(1)
	b.members.Add(int64(len(b.clique)))
	if b.keep {
		clique := slices.Clone(b.clique)
		slices.Sort(clique)
		b.cliques = append(b.cliques, clique)
	}
}

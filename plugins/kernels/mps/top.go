package mps

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

const (
	// listed is how many of the proteins most similar to it each protein remembers.
	listed = 64
	// The pairs with the highest bounds are scored: so many for each that is wanted, and spare more.
	perWanted, spare = 4, 4096
	// leastWalks is the mean number of three-step walks from a protein, as a multiple of
	// the proteins, from which on a row of scores costs several times a row of bounds.
	leastWalks = 16
)

type matrix struct {
	interfaces.Matrix
	formula formula
	env     interfaces.Env
}

// Top returns the k best pairs of a dense network that are not omitted. It ranks all pairs by an upper
// bound, which for the best pairs is mostly their score, and scores the first few.
// If another pair's bound could still beat those, it leaves the ranking to the caller.
func (m matrix) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	network, n := m.formula.network, m.Size()
	walks := 0.0
	for e := range network.Edges() {
		walks += 2 * float64(network.Degree(e.A)) * float64(network.Degree(e.B))
	}
	if walks < leastWalks*float64(n)*float64(n) || k > listed*n {
		return nil, false, nil
	}
	return m.topByBounds(ctx, omitted, k, listed, perWanted*k+spare)
}

func (m matrix) topByBounds(ctx context.Context, omitted rank.Omitted, k, listed, scored int) ([]interfaces.Edge, bool, error) {
	bounds, err := newBounds(ctx, m.env, m.formula, listed)
	if err != nil {
		return nil, false, err
	}
	score := func(pairs []interfaces.Pair) ([]float64, error) {
		return features.Entries(ctx, m.env, m, m.formula.network, pairs)
	}
	return rank.Shortcut{Bounds: bounds, Candidates: scored, Score: score}.Top(ctx, m.env, omitted, k)
}

// bounds is MPS with J(x, v) rounded up, and raised to the least of x's list where v is not on it.
// It gives only rows.
type bounds struct {
	interfaces.Matrix
	formula
	lists    walk.Step // from each protein to the most similar ones
	unlisted []float64 // for each protein, the most that a similarity outside its list can be
}

func newBounds(ctx context.Context, env interfaces.Env, f formula, listed int) (*bounds, error) {
	const roundUp = 1 + 0x1p-22 // more than float32 rounds off
	type tools struct {
		reach *paths.Reach
		list  shortlist.List
	}
	n := f.network.Size()
	b := &bounds{Matrix: interfaces.PairScores(n, nil), formula: f, unlisted: make([]float64, n)}
	newTools := func() *tools { return &tools{reach: paths.NewReach(n)} }
	lists, err := graph.Map(ctx, env, "finding similar proteins", n, newTools, func(t *tools, x int) (list []walk.Entry) {
		similarities(f.network, t.reach, int32(x), 0)
		t.list.Reset(listed)
		for _, v := range t.reach.Proteins {
			t.list.Offer(v, float32(t.reach.Value[v]*roundUp))
		}
		items := t.list.Items()
		if len(items) == listed {
			b.unlisted[x] = float64(slices.Min(items).Value())
		}
		for _, item := range items {
			list = append(list, walk.Entry{Column: item.ID(), Value: item.Value()})
		}
		slices.SortFunc(list, func(a, b walk.Entry) int { return int(a.Column - b.Column) })
		return list
	})
	b.lists = walk.OfRows(lists, n)
	return b, err
}

func (b *bounds) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := b.Size()
	back := make([]float64, n)
	for x := int32(block.Start); x < int32(block.End); x++ {
		forth, first := dst[(int(x)-block.Start)*n:][:n], int32(block.FirstColumn(int(x)))
		clear(forth[first:])
		for i, v := range b.lists.Out.Neighbors(x) {
			similarity := b.lists.Out.Weights(x)[i]
			for _, y := range paths.From(b.network.Neighbors(v), first) {
				raise(&forth[y], similarity)
			}
		}
		copy(back[first:], b.unlisted[first:])
		for _, u := range b.network.Neighbors(x) {
			similarities := b.lists.In.Weights(u)
			for i, y := range b.lists.In.Neighbors(u) {
				raise(&back[y], similarities[i])
			}
		}
		for y := first; int(y) < n; y++ {
			raise(&forth[y], b.unlisted[x])
			forth[y] = b.score(x, y, forth[y], back[y])
		}
	}
	return ctx.Err()
}

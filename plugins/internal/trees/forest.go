package trees

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

const (
	// forestBatch is how many rows go down a tree together: enough to repay
	// fetching it, and few enough to stay in the cache.
	forestBatch = 1024
	// columnStride keeps a batch's columns in different cache sets.
	columnStride = forestBatch + 16
)

// Forest is a random forest (Breiman 2001): the mean of deep trees, each grown on
// its own draw of the rows and choosing each split among random features.
type Forest struct {
	Trees       int
	Bootstrap   bool
	MaxFeatures int
	MaxDepth    int
	MinSplit    int // fewest distinct rows in a node that splits
	MinLeaf     int // fewest distinct rows in a leaf, at least 1
}

// Fit returns the forest, and each feature's summed share of the impurity that
// the trees remove.
func (f Forest) Fit(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, y []int, classes int) (interfaces.Model, []float64, error) {
	if err := f.checkSize(env, x, classes); err != nil {
		return nil, nil, err
	}
	data, err := newRanked(ctx, env, x, y, classes)
	if err != nil {
		return nil, nil, err
	}
	forest, carts := &grove{trees: make([]deepTree, f.Trees), classes: classes}, make([]*cart, env.Workers())
	var done atomic.Int64
	err = env.Parallel(ctx, f.Trees, func(worker, i int) error {
		if carts[worker] == nil {
			carts[worker] = newCart(ctx, f, data)
		}
		forest.trees[i] = carts[worker].grow(env.Rand(i))
		env.Progress("growing trees", int(done.Add(1)), f.Trees)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return forest.model(env, x.Dim), forest.importances(x.Dim), nil
}

func (f Forest) checkSize(env interfaces.Env, x *interfaces.Vectors, classes int) error {
	// Noise gives a branch for every four rows, and a row takes about 25 ns a level.
	trees, rows := float64(f.Trees), float64(x.Rows)
	branches := min(rows/4/float64(f.MinLeaf), math.Exp2(float64(f.MaxDepth)))
	levels, passes := min(1.5*math.Log2(rows), float64(f.MaxDepth)), math.Ceil(float64(f.MaxFeatures)/simd.Lanes)
	job, remedy := fmt.Sprintf("a forest of %d trees on %d rows", f.Trees, x.Rows), "lower n_estimators, set max_depth, or use gbdt"
	bytes := trees*(16*branches+8*float64(x.Dim)) + rows*(8*float64(x.Dim)+120*float64(env.Workers()))
	if err := env.CheckMemory(bytes, job, remedy); err != nil {
		return err
	}
	return classify.CheckTime(env, trees*rows*levels*passes*(20+2*float64(classes))*1e-9, job, remedy)
}

// A grove is a fitted [Forest].
type grove struct {
	trees   []deepTree
	classes int
	buffers sync.Pool
}

type groveBuffers struct {
	columns []int32 // values as keys, since whole numbers compare faster
	leaves  [forestBatch]int32
	walkers [forestBatch]uint64
}

func (g *grove) model(env interfaces.Env, dim int) interfaces.Model {
	g.buffers.New = func() any { return &groveBuffers{columns: make([]int32, dim*columnStride)} }
	return classify.NewModel(env, classify.Shape{Dim: dim, Classes: g.classes}, forestBatch, g)
}

// Score gives the mean of the trees' votes.
func (g *grove) Score(x *interfaces.Vectors, out []float64) { g.vote(g.trees, x, out) }

func (g *grove) vote(trees []deepTree, x *interfaces.Vectors, out []float64) {
	b := g.buffers.Get().(*groveBuffers)
	defer g.buffers.Put(b)
	for row := range x.Rows {
		for feature, value := range x.Row(row) {
			b.columns[feature*columnStride+row] = simd.FloatKey(value)
		}
	}
	leaves, classes := b.leaves[:x.Rows], g.classes
	for i := range trees {
		tree := &trees[i]
		simd.Descend(leaves, b.walkers[:], tree.branches, b.columns)
		for row, leaf := range leaves {
			if class := int(^leaf); class < classes {
				out[row*classes+class]++
			} else {
				for c, share := range tree.mixed[(class-classes)*classes:][:classes] {
					out[row*classes+c] += float64(share)
				}
			}
		}
	}
	for i := range out {
		out[i] /= float64(len(trees))
	}
}

func (g *grove) importances(dim int) []float64 {
	sums := make([]float64, dim)
	for _, tree := range g.trees {
		for feature, share := range classify.Shares(tree.gains) {
			sums[feature] += share
		}
	}
	return sums
}

// Package trees grows decision trees and evaluates them in bulk: shallow ones on
// histograms, for boosting, and deep ones with exact splits, for forests.
package trees

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Boosting is second-order gradient boosting (Chen and Guestrin, KDD 2016) on
// features cut into at most 256 bins. With G and H the sums of the loss's first
// and second derivatives over a node's rows, a split maximises G²/(H+Lambda)
// summed over its sides, and a leaf adds -LearningRate·G/(H+Lambda).
type Boosting struct {
	Rounds         int
	LearningRate   float64
	Depth          int     // from 1 to MaxDepth
	Lambda         float64 // L2 penalty on the leaves
	MinGain        float64 // that a split must exceed
	MinChildWeight float64 // least H of a child
	MinSplitShare  float64 // least share of the tree's rows in a node that splits
	RowShare       float64 // share of the rows that a round draws; 0 for all
	ColumnShare    float64 // share of the features that a tree draws; 0 for all
	// FirstOrder takes H to be the number of rows when choosing splits, as in
	// Friedman's gradient boosting (Annals of Statistics, 2001).
	FirstOrder bool
}

// Fit minimises the loss over the rows of x. Their values must not be NaN.
func (b Boosting) Fit(ctx context.Context, env interfaces.Env, x *interfaces.Vectors, loss LogLoss) (*Ensemble, error) {
	if x.Rows == 0 || x.Dim == 0 || b.Depth < 1 || b.Depth > MaxDepth {
		return nil, interfaces.Invalidf("cannot grow trees of depth %d (from 1 to %d) on %d rows of %d values", b.Depth, MaxDepth, x.Rows, x.Dim)
	}
	g, err := newGrower(ctx, env, x, 1, b.Depth)
	if err != nil {
		return nil, err
	}
	defer g.crew.dismiss()
	run := booster{Boosting: b, grower: g, ensemble: newEnsemble(x.Dim, classify.Intercepts(loss.Y, loss.Weights, loss.Offsets)), rng: env.Rand(1)}
	var margins, gradients, hessians [][]float32
	for _, start := range run.ensemble.start {
		margins = append(margins, slices.Repeat([]float32{float32(start)}, blocksOf(x.Rows)*simd.BlockRows)[:x.Rows])
		gradients, hessians = append(gradients, make([]float32, x.Rows)), append(hessians, make([]float32, x.Rows))
	}
	for row, offset := range loss.Offsets {
		margins[0][row] += offset
	}
	for round := range b.Rounds {
		if err := g.crew.eachRange(ctx, x.Rows, func(start, end int) { loss.derive(start, end, margins, gradients, hessians) }); err != nil {
			return nil, err
		}
		draw := newDraw(run.rng, cmp.Or(b.RowShare, 1))
		for output := range margins {
			if err := run.addTree(ctx, output, draw, margins[output], gradients[output], hessians[output]); err != nil {
				return nil, err
			}
		}
		env.Progress("boosting", round+1, b.Rounds)
	}
	return run.ensemble, nil
}

// A booster is one run of [Boosting].
type booster struct {
	Boosting
	*grower
	ensemble *Ensemble
	rng      *rand.Rand
	ones     []float32
}

func (b *booster) addTree(ctx context.Context, output int, draw draw, margins, gradients, hessians []float32) error {
	weights := hessians
	if b.FirstOrder {
		if b.ones == nil {
			b.ones = slices.Repeat([]float32{1}, len(hessians))
		}
		weights = b.ones
	}
	units, err := b.setTarget(ctx, 0, draw, gradients, weights)
	if err != nil {
		return err
	}
	rows := b.drawnRows()
	root, err := b.grow(ctx, rows, limits{
		depth:       b.Depth,
		splitRows:   int(math.Ceil(b.MinSplitShare * float64(len(rows)))),
		childWeight: int32(min(max(math.Ceil(b.MinChildWeight/units.weight), 1), math.MaxInt32)),
		lambda:      float32(b.Lambda / units.weight),
		gain:        float32(b.MinGain / units.gain()),
		columns:     b.drawColumns(),
	})
	if err != nil {
		return err
	}
	forks := b.ensemble.use(root, b.data, units.gain())
	sums, err := b.route(ctx, forks, gradients, hessians)
	if err != nil {
		return err
	}
	steps := make([]float32, len(sums))
	for leaf, sum := range sums {
		if curvature := sum.weight + b.Lambda; curvature > 0 {
			steps[leaf] = float32(-b.LearningRate * sum.gradient / curvature)
		}
	}
	t := newTree(forks, output, steps)
	b.ensemble.trees = append(b.ensemble.trees, t)
	return b.crew.eachRange(ctx, len(margins), func(start, end int) {
		for first := start; first < end; first += simd.BlockRows {
			// The margins have the capacity for a whole last block.
			t.values[0].AddTo((*[simd.BlockRows]float32)(margins[first:cap(margins)]), &b.leaves[first/simd.BlockRows])
		}
	})
}

func (b *booster) drawColumns() []bool {
	dim := b.data.dim
	columns := make([]bool, dim)
	for _, feature := range b.rng.Perm(dim)[:max(int(cmp.Or(b.ColumnShare, 1)*float64(dim)), 1)] {
		columns[feature] = true
	}
	return columns
}

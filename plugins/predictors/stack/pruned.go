package stack

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
)

// A reach says how strongly the kernels' paths and votes join two proteins. It is the
// sum of the hard walks, both ways round and each scaled to add up to 1. Its rows cost a
// few percent of the model's, and are 0 for the pairs that are not asked about.
type reach struct {
	interfaces.Matrix
	known *interfaces.Sparse
}

// newReach returns false if the kernels have no such walks.
func newReach(table *features.Table, known *interfaces.Sparse) (reach, bool) {
	// With more partners than this on average, three steps lead everywhere, and cost a third of the model.
	const denseDegree = 64
	network := table.Network()
	dense := len(network.Index) > denseDegree*network.Size()
	var walks []interfaces.Matrix
	var scales []float64
	for _, hard := range table.HardWalks() {
		total := floats.Sum(hard.RowSums())
		if total == 0 || dense && hard.Steps() > 2 {
			continue
		}
		if walks, scales = append(walks, hard.Walk), append(scales, 1/total); hard.Forward != hard.Backward {
			walks, scales = append(walks, hard.Reversed()), append(scales, 1/total)
		}
	}
	return reach{features.WeightedSum(network.Size(), walks, scales), known}, len(walks) > 0
}

func (r reach) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	err := r.Matrix.Rows(ctx, block, dst)
	for x := block.Start; x < block.End; x++ {
		row := dst[(x-block.Start)*r.Size():]
		row[x] = 0
		for _, y := range r.known.Neighbors(int32(x)) {
			row[y] = 0
		}
	}
	return err
}

// ruledOut stands for the score of a pair that was passed over.
const ruledOut = -math.MaxFloat64

// pruned gives rows in which only the candidates have their scores: the pairs of a hub,
// and those whose reach is at least the bar of one of their proteins.
type pruned struct {
	interfaces.Matrix
	scores *scores
	reach  reach
	bars   []float32 // all above 0
	hubs   []int32
	// hubRows has the scores of each hub, and nil for the other proteins.
	hubRows [][]float64
}

func (s *scores) prune(ctx context.Context, reach reach, bars []float32, hubs []int32) (*pruned, error) {
	p := &pruned{Matrix: s, scores: s, reach: reach, bars: bars, hubs: hubs, hubRows: make([][]float64, s.Size())}
	return p, rank.VisitRows(ctx, nearest.Quiet(s.env), s, rank.RowsOf(hubs), func(_ int, row rank.Row) error {
		p.hubRows[row.A] = append([]float64(nil), row.Scores...)
		return nil
	})
}

func (p *pruned) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	if err := p.reach.Rows(ctx, block, dst); err != nil {
		return err
	}
	var candidates []interfaces.Pair
	n := p.Size()
	for x := block.Start; x < block.End; x++ {
		row := dst[(x-block.Start)*n:][:n]
		if p.hubRows[x] != nil {
			copy(row, p.hubRows[x])
			continue
		}
		candidates = p.sift(candidates, int32(x), block.FirstColumn(x), row)
		for _, hub := range p.hubs {
			row[hub] = p.hubRows[hub][x]
		}
	}
	values := make([]float64, len(candidates))
	err := p.scores.inOrder(ctx, candidates, values)
	for i, pair := range candidates {
		dst[(int(pair.A)-block.Start)*n+int(pair.B)] = values[i]
	}
	return err
}

// sift appends the candidates in a row of the reach, from first on, and overwrites that with ruledOut.
func (p *pruned) sift(candidates []interfaces.Pair, x int32, first int, row []float64) []interfaces.Pair {
	own, bars := p.bars[x], p.bars[first:len(row)]
	row = row[first:][:len(bars)]
	for i, bar := range bars {
		if strength := float32(row[i]); (strength >= own || strength >= bar) && p.hubRows[first+i] == nil {
			candidates = append(candidates, interfaces.Pair{A: x, B: int32(first + i)})
		}
		row[i] = ruledOut
	}
	return candidates
}

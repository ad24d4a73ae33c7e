package stack

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
)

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

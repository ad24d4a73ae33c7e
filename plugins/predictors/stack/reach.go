package stack

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// A reach says how strongly the kernels' paths and votes join two proteins. It is the
// sum of the hard walks, both ways round and each scaled to add up to 1. Its rows cost a
// few percent of the model's, and are 0 for the known pairs.
type reach struct {
	interfaces.Matrix
	known *interfaces.Sparse
	// walks is how many it sums, and arcsPerRow what they cost.
	walks      int
	arcsPerRow float64
}

// reaches returns those that are worth trying. In a dense network, or around large hubs, three
// steps lead everywhere and take most of the time. So a large network also gets a reach of two.
func reaches(table *features.Table, known *interfaces.Sparse) []reach {
	whole := newReach(table, known, math.MaxInt)
	if whole.walks == 0 {
		return nil
	}
	if known.Size() >= manyProteins {
		if short := newReach(table, known, 2); short.walks > 0 && short.walks < whole.walks {
			return []reach{whole, short}
		}
	}
	return []reach{whole}
}

func newReach(table *features.Table, known *interfaces.Sparse, mostSteps int) reach {
	var walks []interfaces.Matrix
	var scales []float64
	var arcsPerRow float64
	for _, hard := range table.HardWalks() {
		total := floats.Sum(hard.RowSums())
		if total == 0 || hard.Steps() > mostSteps {
			continue
		}
		arcs, _ := hard.RowCost()
		walks, scales, arcsPerRow = append(walks, hard.Walk), append(scales, 1/total), arcsPerRow+arcs
		if hard.Forward != hard.Backward {
			walks, scales, arcsPerRow = append(walks, hard.Reversed()), append(scales, 1/total), arcsPerRow+arcs
		}
	}
	return reach{features.WeightedSum(known.Size(), walks, scales), known, len(walks), arcsPerRow}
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

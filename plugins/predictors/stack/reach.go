package stack

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// A reach says how strongly the kernels' paths and votes join two proteins. It is the sum of the
// hard walks. Each adds up to 1 over both its directions, so that votes do not drown shared
// partners. Its rows cost a few percent of the model's, and are 0 for the omitted pairs.
type reach struct {
	interfaces.Matrix
	omitted rank.Omitted
	// walks is how many it sums, and arcsPerRow what they cost.
	walks      int
	arcsPerRow float64
}

// reaches returns those that are worth trying. In a dense network, or around large hubs, three
// steps lead everywhere and take most of the time. So a large network also gets a reach of two.
func reaches(table *features.Table, omitted rank.Omitted) []reach {
	whole := newReach(table, omitted, math.MaxInt)
	if whole.walks == 0 {
		return nil
	}
	if omitted.Known.Size() >= manyProteins {
		if short := newReach(table, omitted, 2); short.walks > 0 && short.walks < whole.walks {
			return []reach{whole, short}
		}
	}
	return []reach{whole}
}

func newReach(table *features.Table, omitted rank.Omitted, mostSteps int) reach {
	var walks []interfaces.Matrix
	var scales []float64
	var arcsPerRow float64
	for _, hard := range table.HardWalks() {
		total := floats.Sum(hard.RowSums())
		if total == 0 || hard.Steps() > mostSteps {
			continue
		}
		arcs, _ := hard.RowCost()
		ways := []interfaces.Matrix{hard.Walk}
		if hard.Forward != hard.Backward {
			ways = append(ways, hard.Reversed())
		}
		for _, way := range ways {
			walks, scales, arcsPerRow = append(walks, way), append(scales, 1/total/float64(len(ways))), arcsPerRow+arcs
		}
	}
	return reach{features.WeightedSum(omitted.Known.Size(), walks, scales), omitted, len(walks), arcsPerRow}
}

func (r reach) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	err := r.Matrix.Rows(ctx, block, dst)
	for x := block.Start; x < block.End; x++ {
		row := dst[(x-block.Start)*r.Size():][:r.Size()]
		if r.omitted.HasProtein(int32(x)) {
			clear(row)
		}
		for _, zeros := range [][]int32{{int32(x)}, r.omitted.Known.Neighbors(int32(x)), r.omitted.Proteins} {
			for _, y := range zeros {
				row[y] = 0
			}
		}
	}
	return err
}

package fuse

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// An interval holds the least and the greatest of the values seen.
type interval struct{ low, high float64 }

var nothingSeen = interval{math.Inf(1), math.Inf(-1)}

func (v interval) including(values ...float64) interval {
	for _, x := range values {
		if x < v.low {
			v.low = x
		}
		if x > v.high {
			v.high = x
		}
	}
	return v
}

// varies reports whether the values differ by more than rounding.
func (v interval) varies() bool { return v.high-v.low > 1e-12*max(v.high, -v.low, 0) }

// extent returns the range of the part's values off the diagonal.
func (p *part) extent(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (interval, error) {
	if p.factors != nil && p.factors.U == nil && p.factors.Sparse != nil {
		return sparseExtent(p.factors.Sparse), nil
	}
	seen := slices.Repeat([]interval{nothingSeen}, env.Workers())
	err := rows.Each(ctx, env, p.matrix, rowsToScan(network), func(worker, i int, block interfaces.Block, row []float64) {
		seen[worker] = seen[worker].including(row[block.FirstColumn(i):i]...).including(row[i+1:]...)
	})
	all := nothingSeen
	for _, v := range seen {
		all = interval{min(all.low, v.low), max(all.high, v.high)}
	}
	return all, err
}

func sparseExtent(s *interfaces.Sparse) interval {
	seen, unseen := nothingSeen, s.Size()*(s.Size()-1)/2
	for edge := range s.Edges() {
		seen, unseen = seen.including(edge.Weight), unseen-1
	}
	if unseen > 0 {
		return seen.including(0)
	}
	return seen
}

// rowsToScan returns all rows or, of a large matrix, evenly spaced ones and that
// of the largest hub, where kernels of the network tend to peak.
func rowsToScan(network *interfaces.Sparse) []interfaces.Block {
	const mostProteins, sampledRows = 20_000, 500
	n := network.Size()
	if n <= mostProteins {
		return interfaces.Blocks(n, true)
	}
	var blocks []interfaces.Block
	hub := 0
	for i := range n {
		if network.Degree(int32(i)) > network.Degree(int32(hub)) {
			hub = i
		}
		if i%(n/sampledRows) == 0 {
			blocks = append(blocks, interfaces.Block{Start: i, End: i + 1})
		}
	}
	return append(blocks, interfaces.Block{Start: hub, End: hub + 1})
}

// RowSums returns, for each kernel, the sums of its scaled rows without the diagonal.
func (s *Set) RowSums(ctx context.Context) ([][]float64, error) {
	sums := make([][]float64, len(s.parts))
	for k, p := range s.parts {
		sums[k] = make([]float64, s.n)
		if err := p.rowSums(ctx, s.env, sums[k]); err != nil {
			return nil, err
		}
		floats.AddConst(-p.low*float64(s.n-1), sums[k])
		floats.Scale(p.scale, sums[k])
	}
	return sums, nil
}

func (p *part) rowSums(ctx context.Context, env interfaces.Env, sums []float64) error {
	n := len(sums)
	if p.factors == nil {
		// Reading n² values is in vain if the fusion's Laplacian cannot hold them.
		job := fmt.Sprintf("fusing the dense kernel %s on %d proteins", p.name, n)
		if err := env.CheckMemory(8*float64(n)*float64(n), job, "leave it out of kernels"); err != nil {
			return err
		}
		return rows.Each(ctx, env, p.matrix, interfaces.Blocks(n, false), func(_, i int, _ interfaces.Block, row []float64) {
			sums[i] = floats.Sum(row[:i]) + floats.Sum(row[i+1:])
		})
	}
	selves, diagonal := make([]interfaces.Pair, n), make([]float64, n)
	for i := range int32(n) {
		selves[i] = interfaces.Pair{A: i, B: i}
	}
	if err := p.matrix.Entries(ctx, selves, diagonal); err != nil {
		return err
	}
	err := linalg.MulVector(ctx, env, sums, *p.factors, slices.Repeat([]float64{1}, n))
	floats.Sub(sums, diagonal)
	return err
}

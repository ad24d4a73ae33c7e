// Package evidence turns a table of pairs, such as AlphaFold's scores or STRING's
// channels, into features.
package evidence

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "evidence".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "evidence",
	Summary: "Features: the columns of --evidence",
	Details: "Each column NAME gives two features. NAME is the logit of the value's quantile in its column, so only the " +
		"order counts, and a gap stands at the median. NAME.given is 1 where there is a value. any.given is 1 " +
		"for each pair of the table. Alone, it scores the sum of that and the logits, so larger values must be better.",
	Requires:       []interfaces.Input{interfaces.Evidence},
	IgnoresNetwork: true,
})

// listed names the feature that is 1 for each pair of the table.
const listed = "any" + features.Given

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	table, f := data.Tables[interfaces.Evidence], features.NewFamily(data.Network)
	index := newIndex(len(data.Proteins), table.Pairs)
	// Negatives are drawn from the table too, or a learner would hardly meet any with a value.
	f.Add(listed, walk.New(walk.Symmetric(index.Sparse)))
	f.MarkHard()
	scored, numeric := []string{listed}, slices.DeleteFunc(slices.Clone(table.Columns), func(c interfaces.PairColumn) bool { return c.Labels != nil })
	for _, c := range numeric {
		f.Add(c.Name, column{index, c.Values, newQuantiles(c.Values).logit})
		f.Add(c.Name+features.Given, column{index, c.Values, func(float32) float64 { return 1 }})
		scored = append(scored, c.Name)
	}
	f.Evidence = func(ctx context.Context, pairs []interfaces.Pair) (values interfaces.Table, _ error) {
		for _, c := range numeric {
			values = append(values, interfaces.ColumnOf("evidence_"+c.Name, pairs, column{index: index, values: c.Values}.at))
		}
		return values, ctx.Err()
	}
	return f.Matrix(f.Sum(scored...)), ctx.Err()
}

// An index is 1 for each pair of a table, either way round, and gives its row there.
type index struct {
	*interfaces.Sparse
	rows []int32 // go with Index
}

// newIndex needs no sorting and no spare room, since the pairs are sorted and have A < B.
func newIndex(n int, pairs []interfaces.Pair) index {
	x := index{&interfaces.Sparse{Start: make([]int, n+1), Index: make([]int32, 2*len(pairs)), Value: slices.Repeat([]float64{1}, 2*len(pairs))}, make([]int32, 2*len(pairs))}
	for _, pair := range pairs {
		x.Start[pair.A+1]++
		x.Start[pair.B+1]++
	}
	for protein := range n {
		x.Start[protein+1] += x.Start[protein]
	}
	next := slices.Clone(x.Start)
	for row, pair := range pairs {
		for _, end := range [2]interfaces.Pair{pair, {A: pair.B, B: pair.A}} {
			x.Index[next[end.A]], x.rows[next[end.A]] = end.B, int32(row)
			next[end.A]++
		}
	}
	return x
}

// A column is a feature of one column's values, and 0 for a gap.
type column struct {
	index   index
	values  []float32
	feature func(value float32) float64
}

func isGap(value float32) bool { return math.IsNaN(float64(value)) }

func (c column) at(pair interfaces.Pair) float32 {
	if k, found := slices.BinarySearch(c.index.Neighbors(pair.A), pair.B); found {
		return c.values[c.index.rows[c.index.Start[pair.A]+k]]
	}
	return float32(math.NaN())
}

func (c column) featureOf(value float32) float64 {
	if isGap(value) {
		return 0
	}
	return c.feature(value)
}

func (c column) Size() int    { return c.index.Size() }
func (c column) Close() error { return nil }

func (c column) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	for a := block.Start; a < block.End; a++ {
		row, first := dst[(a-block.Start)*c.Size():][:c.Size()], block.FirstColumn(a)
		clear(row[first:])
		others, places := c.index.Neighbors(int32(a)), c.index.rows[c.index.Start[a]:]
		for i := len(others) - 1; i >= 0 && int(others[i]) >= first; i-- {
			row[others[i]] = c.featureOf(c.values[places[i]])
		}
	}
	return ctx.Err()
}

func (c column) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	for i, pair := range pairs {
		dst[i] = c.featureOf(c.at(pair))
	}
	return ctx.Err()
}

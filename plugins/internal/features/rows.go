package features

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

const (
	// pairsPerCall is enough to pay for a call to a kernel in another process.
	pairsPerCall = 1 << 13
	// batchRows is few enough that a batch stays in cache while a model reads it.
	batchRows = 256
)

// A buffer holds some values of each of the kernels' pair features.
type buffer struct {
	columns [][]float64
	rows    []float32
	pairs   [batchRows]interfaces.Pair
}

// compute has each kernel write count values into each of its columns.
func (t *Table) compute(b *buffer, count int, ask func(m interfaces.FeatureMatrix, dst [][]float64) error) error {
	for j, column := range b.columns {
		b.columns[j] = slices.Grow(column[:0], count)[:count]
	}
	for i, result := range t.results {
		if dst := b.columns[t.first[i]:t.first[i+1]]; len(dst) > 0 {
			if err := ask(result.Part, dst); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Table) setNodeFeatures(row []float32, pair interfaces.Pair) {
	rest := row[len(t.pair):]
	copy(rest[copy(rest, t.nodeValues.Row(int(pair.A))):], t.nodeValues.Row(int(pair.B)))
}

// ByHub turns each pair's better-connected protein to the front and groups the
// pairs by it. It also returns the place that each came from.
func ByHub(network *interfaces.Sparse, pairs []interfaces.Pair) (ordered []interfaces.Pair, places []int32) {
	ordered, places = make([]interfaces.Pair, 0, len(pairs)), make([]int32, 0, len(pairs))
	for _, fan := range paths.Fans(network, pairs) {
		for _, y := range fan.Targets {
			ordered = append(ordered, interfaces.Pair{A: fan.Source, B: y})
		}
		places = append(places, fan.Places...)
	}
	return ordered, places
}

// Entries returns the scores of many pairs in any order, on env's threads.
func Entries(ctx context.Context, env interfaces.Env, m interfaces.Matrix, network *interfaces.Sparse, pairs []interfaces.Pair) ([]float64, error) {
	ordered, places := ByHub(network, pairs)
	scores := make([]float64, len(pairs))
	return scores, env.ParallelRanges(ctx, len(pairs), pairsPerCall, func(_, start, end int) error {
		some := make([]float64, end-start)
		err := m.Entries(ctx, ordered[start:end], some)
		for i, place := range places[start:end] {
			scores[place] = some[i]
		}
		return err
	})
}

// Rows returns a row for each pair. The pairs may be in any order.
func (t *Table) Rows(ctx context.Context, env interfaces.Env, pairs []interfaces.Pair) (*interfaces.Vectors, error) {
	x := interfaces.NewVectors(len(pairs), t.Width())
	return x, t.Fill(ctx, env, pairs, x)
}

// Fill is [Table.Rows] into the start of each row of x, which may be wider.
func (t *Table) Fill(ctx context.Context, env interfaces.Env, pairs []interfaces.Pair, x *interfaces.Vectors) error {
	ordered, places := ByHub(t.network, pairs)
	return env.ParallelRanges(ctx, len(pairs), pairsPerCall, func(_, start, end int) error {
		return t.fill(ctx, ordered[start:end], func(i int) []float32 { return x.Row(int(places[start+i])) })
	})
}

// fill describes pairs among which those with one A are adjacent.
func (t *Table) fill(ctx context.Context, pairs []interfaces.Pair, rowOf func(i int) []float32) error {
	b := t.buffers.Get().(*buffer)
	defer t.buffers.Put(b)
	err := t.compute(b, len(pairs), func(m interfaces.FeatureMatrix, dst [][]float64) error { return m.FeatureEntries(ctx, pairs, dst) })
	if err != nil {
		return err
	}
	for i, given := range pairs {
		row, pair, turned := rowOf(i), t.network.HubFirst(given), 0
		if pair != given {
			turned = 1
		}
		for j, c := range t.pair {
			value := b.columns[[2]int{c.forward, c.backward}[turned]][i]
			if math.Abs(value) > math.MaxFloat32 {
				value = math.Copysign(math.MaxFloat32, value)
			}
			row[j] = float32(value)
		}
		t.setNodeFeatures(row, pair)
	}
	return nil
}

// Visit is [Table.Scan] for listed pairs, among which those with one A should be adjacent.
// A batch's place is that in the list.
func (t *Table) Visit(ctx context.Context, pairs []interfaces.Pair, visit func(Batch)) error {
	b := t.buffers.Get().(*buffer)
	defer t.buffers.Put(b)
	for start := 0; start < len(pairs); start += pairsPerCall {
		some := pairs[start:min(start+pairsPerCall, len(pairs))]
		b.rows = slices.Grow(b.rows[:0], len(some)*t.Width())[:len(some)*t.Width()]
		x := &interfaces.Vectors{Rows: len(some), Dim: t.Width(), Data: b.rows}
		if err := t.fill(ctx, some, x.Row); err != nil {
			return err
		}
		for first := 0; first < len(some); first += batchRows {
			count := min(batchRows, len(some)-first)
			for i, pair := range some[first:][:count] {
				b.pairs[i] = t.network.HubFirst(pair)
			}
			visit(Batch{start + first, b.pairs[:count], x.Slice(first, first+count)})
		}
	}
	return ctx.Err()
}

// A Batch is the rows of some consecutive pairs.
type Batch struct {
	// Place is where the batch starts among the block's values, as [interfaces.Matrix.Rows] lays them out.
	Place int
	// Pairs have their better-connected protein first.
	Pairs []interfaces.Pair
	X     *interfaces.Vectors
}

// Scan visits the rows of all the pairs of a block. A batch is valid during its visit.
func (t *Table) Scan(ctx context.Context, block interfaces.Block, visit func(Batch)) error {
	b, n := t.buffers.Get().(*buffer), t.network.Size()
	defer t.buffers.Put(b)
	b.rows = slices.Grow(b.rows[:0], batchRows*t.Width())
	x := &interfaces.Vectors{Dim: t.Width()}
	// Strips are low, so that those of all the columns stay in cache together.
	const cachedValues = 10_000
	height := simd.TileRows * max(2, cachedValues/n)
	for start := block.Start; start < block.End; start += height {
		strip := interfaces.Block{Start: start, End: min(start+height, block.End), Upper: block.Upper}
		err := t.compute(b, strip.Len()*n, func(m interfaces.FeatureMatrix, dst [][]float64) error { return m.FeatureRows(ctx, strip, dst) })
		if err != nil {
			return err
		}
		for a := strip.Start; a < strip.End; a++ {
			for first := block.FirstColumn(a); first < n; first += batchRows {
				x.Rows = min(batchRows, n-first)
				x.Data = b.rows[:x.Rows*x.Dim]
				t.gather(b, x, interfaces.Pair{A: int32(a), B: int32(first)}, (a-start)*n+first)
				visit(Batch{(a-block.Start)*n + first, b.pairs[:x.Rows], x})
			}
		}
	}
	return ctx.Err()
}

// gather fills x from the given pair on, whose values lie at place in the buffer's columns.
func (t *Table) gather(b *buffer, x *interfaces.Vectors, from interfaces.Pair, place int) {
	var turned [batchRows]uint8
	for i := range x.Rows {
		b.pairs[i] = t.network.HubFirst(interfaces.Pair{A: from.A, B: from.B + int32(i)})
		t.setNodeFeatures(x.Row(i), b.pairs[i])
		if b.pairs[i].A != from.A {
			turned[i] = 1
		}
	}
	rows, width := x.Data, x.Dim
	for j, c := range t.pair {
		forward := b.columns[c.forward][place:][:x.Rows]
		if c.backward == c.forward {
			for i, value := range forward {
				rows[i*width+j] = float32(value)
			}
			continue
		}
		backward := b.columns[c.backward][place:][:x.Rows]
		for i, value := range forward {
			// An index, since a branch could not be foreseen.
			rows[i*width+j] = float32([2]float64{value, backward[i]}[turned[uint8(i)]&1])
		}
	}
}

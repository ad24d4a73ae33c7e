package stack

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/perceptron"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// isolationPenalty is taken from the log odds for each protein without a partner.
// It is scored as a least connected protein otherwise, and should not outrank one.
const isolationPenalty = 0.8

// scores is the fitted model on the whole network.
type scores struct {
	*table
	data    *interfaces.Dataset
	parts   *parts
	workers sync.Pool
}

// A worker holds the buffers of one call.
type worker struct {
	*perceptron.Scorer
	pairs  []interfaces.Pair
	strips [][]float64 // some rows of each column
}

func newScores(t *table, data *interfaces.Dataset, p *parts, model perceptron.Model) *scores {
	s := &scores{table: t, data: data, parts: p}
	s.workers.New = func() any {
		return &worker{model.NewScorer(t.width()), make([]interfaces.Pair, perceptron.BatchRows), make([][]float64, len(t.columns))}
	}
	return s
}

func (s *scores) Size() int    { return s.network.Size() }
func (s *scores) Close() error { return errors.Join(s.close(), s.parts.close()) }

// score overwrites dst with the scores of the pairs whose rows the worker holds.
func (s *scores) score(w *worker, pairs []interfaces.Pair, dst []float64) {
	width := s.width()
	for i, pair := range pairs {
		dst[i] = s.prior(w.Rows[i*width:][:width], pair)
		if s.network.Degree(pair.B) == 0 {
			dst[i] -= isolationPenalty
			if s.network.Degree(pair.A) == 0 {
				dst[i] -= isolationPenalty
			}
		}
	}
	w.AddScores(dst[:len(pairs)])
}

func (s *scores) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	w, n := s.workers.Get().(*worker), s.Size()
	defer s.workers.Put(w)
	// Strips are low, so that those of all the columns stay in cache together.
	height := simd.TileRows * max(2, 10_000/n)
	for start := block.Start; start < block.End; start += height {
		strip := interfaces.Block{Start: start, End: min(start+height, block.End), Upper: block.Upper}
		for j, c := range s.columns {
			w.strips[j] = slices.Grow(w.strips[j][:0], strip.Len()*n)[:strip.Len()*n]
			if err := c.Rows(ctx, strip, w.strips[j]); err != nil {
				return err
			}
		}
		for x := strip.Start; x < strip.End; x++ {
			row := dst[(x-block.Start)*n:][:n]
			for y := block.FirstColumn(x); y < n; y += perceptron.BatchRows {
				s.score(w, s.gather(w, int32(x), int32(y), (x-start)*n+y), row[y:])
			}
		}
	}
	return ctx.Err()
}

// gather fills the worker's rows for x and a batch of proteins from first on,
// whose values start at the given place in the strips. It returns those pairs.
func (s *scores) gather(w *worker, x, first int32, place int) []interfaces.Pair {
	pairs, width := w.pairs[:min(len(w.pairs), s.Size()-int(first))], s.width()
	var reversed [perceptron.BatchRows]int
	for i := range pairs {
		pairs[i] = s.network.HubFirst(interfaces.Pair{A: x, B: first + int32(i)})
		s.setTraits(w.Rows[i*width:][:width], pairs[i])
		if pairs[i].A != x {
			reversed[i] = 1
		}
	}
	for j, strip := range w.strips {
		shift := s.mirror[j] - j
		for i, value := range strip[place:][:len(pairs)] {
			w.Rows[i*width+j+shift*reversed[i]] = float32(value)
		}
	}
	return pairs
}

func (s *scores) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	w, width := s.workers.Get().(*worker), s.width()
	defer s.workers.Put(w)
	const pairsAtOnce = 32 * perceptron.BatchRows // enough to pay for a call to a part in another process
	ordered, places := byHub(s.network, pairs)
	rows := make([]float32, min(len(pairs), pairsAtOnce)*width)
	var values [perceptron.BatchRows]float64
	for chunk := range slices.Chunk(ordered, pairsAtOnce) {
		if err := s.fill(ctx, chunk, rows); err != nil {
			return err
		}
		for start := 0; start < len(chunk); start += len(values) {
			batch := chunk[start:min(start+len(values), len(chunk))]
			copy(w.Rows, rows[start*width:])
			s.score(w, batch, values[:])
			for i, place := range places[:len(batch)] {
				dst[place] = values[i]
			}
			places = places[len(batch):]
		}
	}
	return ctx.Err()
}

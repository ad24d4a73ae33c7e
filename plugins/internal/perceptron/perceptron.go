// Package perceptron is logistic regression by a few small neural networks whose
// log odds are averaged. It takes features of any scale, and scores a row in
// about a tenth of a microsecond, which is fast enough for all pairs of proteins.
package perceptron

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// BatchRows is the number of rows of a training step, and the most that a
// [Scorer] takes at once.
const BatchRows = 256

// Width returns the length of a row that holds so many features, and then zeros.
func Width(features int) int { return roundUp(features, simd.SquashWidth) }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Examples are labelled rows.
type Examples struct {
	Width    int
	Rows     []float32
	Positive []bool
	// Offsets are added to the rows' log odds in training, and are not learned.
	Offsets []float32
}

// Training says how to fit a [Model].
type Training struct {
	Networks, Epochs int
	Hidden           []int // units a layer, in multiples of 16
	Rate, Decay      float64
}

// A Model gives log odds, up to a constant. The zero Model gives 0 for every row.
type Model struct {
	scaling  scaling
	networks []*network
}

// Fit trains a model on sets of examples, which it uses up. Together they hold both classes.
func (t Training) Fit(ctx context.Context, env interfaces.Env, sets []Examples) (Model, error) {
	cut := make([][]Examples, len(sets))
	err := env.Parallel(ctx, len(sets), func(_, i int) error {
		cut[i] = sets[i].batches(env.Rand(t.Networks + i))
		return nil
	})
	if err != nil {
		return Model{}, err
	}
	batches := slices.Concat(cut...)
	centreOffsets(batches)
	model := Model{newScaling(batches), make([]*network, t.Networks)}
	err = env.Parallel(ctx, len(batches), func(_, i int) error {
		model.scaling.apply(batches[i].Rows)
		return nil
	})
	if err != nil {
		return Model{}, err
	}
	var epochs atomic.Int64
	return model, env.Parallel(ctx, t.Networks, func(_, i int) error {
		rng := env.Rand(i)
		model.networks[i] = newNetwork(batches[0].Width, t.Hidden, rng)
		learner := newLearner(model.networks[i])
		for epoch := 0; epoch < t.Epochs && ctx.Err() == nil; epoch++ {
			for step, batch := range rng.Perm(len(batches)) {
				done := float64(epoch*len(batches)+step) / float64(t.Epochs*len(batches))
				learner.step(batches[batch], t.Rate*(1-done), t.Decay)
			}
			env.Progress("training", int(epochs.Add(1)), t.Networks*t.Epochs)
		}
		return ctx.Err()
	})
}

// A Scorer applies a model, in one goroutine at a time.
type Scorer struct {
	// Rows has room for [BatchRows] rows, which the caller fills.
	Rows    []float32
	model   Model
	outputs [][]float32
}

// NewScorer returns a scorer of rows of the given width.
func (m Model) NewScorer(width int) *Scorer {
	s := &Scorer{Rows: make([]float32, BatchRows*width), model: m}
	if len(m.networks) > 0 {
		s.outputs = m.networks[0].newOutputs()
	}
	return s
}

// AddScores adds the log odds of the first rows to dst, and overwrites those rows.
func (s *Scorer) AddScores(dst []float64) {
	if len(s.model.networks) == 0 || len(dst) == 0 {
		return
	}
	count := roundUp(len(dst), simd.LayerRows)
	rows := s.Rows[:count*len(s.Rows)/BatchRows]
	s.model.scaling.apply(rows)
	share := 1 / float64(len(s.model.networks))
	for _, net := range s.model.networks {
		top := net.forward(rows, count, s.outputs)
		for i := range dst {
			dst[i] += share * float64(top[i*topWidth])
		}
	}
}

// scaling takes the logarithm of large values, and then standardises each column.
type scaling struct{ inner, outer, shift []float32 }

func (s scaling) apply(rows []float32) { simd.SquashRows(rows, s.inner, s.outer, s.shift) }

// newScaling looks at a sample of the batches.
func newScaling(batches []Examples) scaling {
	const mostBatches = 32
	var sample []float32
	for some := range slices.Chunk(batches, 1+len(batches)/mostBatches) {
		sample = append(sample, some[0].Rows...)
	}
	width := batches[0].Width
	s := scaling{make([]float32, width), slices.Repeat([]float32{1}, width), make([]float32, width)}
	for j := range width {
		var sizes []float32
		for i := j; i < len(sample); i += width {
			if size := max(sample[i], -sample[i]); size > 1e-30 {
				sizes = append(sizes, size)
			}
		}
		// The logarithm sets in at the lower quartile of the values that are not zero.
		slices.Sort(sizes)
		s.inner[j] = 1
		if len(sizes) > 0 {
			s.inner[j] = 1 / min(sizes[len(sizes)/4], 1e30)
		}
	}
	s.apply(sample)
	for j := range width {
		var sum, squares float64
		for i := j; i < len(sample); i += width {
			sum, squares = sum+float64(sample[i]), squares+float64(sample[i])*float64(sample[i])
		}
		rows := float64(len(sample) / width)
		mean, variance := sum/rows, squares/rows-sum*sum/(rows*rows)
		// A column that hardly varies is not blown up, and a constant one is ignored.
		const leastDeviation = 1 << 21 // a quarter of a doubling
		s.outer[j] = 0
		if variance > 1e-9*mean*mean {
			deviation := max(math.Sqrt(variance), leastDeviation)
			s.outer[j], s.shift[j] = float32(1/deviation), float32(-mean/deviation)
		}
	}
	return s
}

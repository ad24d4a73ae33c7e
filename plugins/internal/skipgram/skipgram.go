// Package skipgram trains skip-gram with negative sampling (Mikolov et al., NIPS
// 2013) on any stream of protein pairs. For each pair (u, v) it climbs
//
//	log σ(xᵤ·yᵥ) + Σ log σ(−xᵤ·yₙ)
//
// over negatives n that are drawn in proportion to their frequency to the power ¾.
//
// Training is parallel and yet the same at any thread count. The proteins are
// dealt into parts, and the pairs are sorted into blocks by the parts of u and v.
// Blocks that share no part touch different rows, so they run side by side, on a
// fixed schedule (Gemulla et al., KDD 2011). Eight pairs at a time share their
// negatives, which turns the updates into small matrix products.
package skipgram

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

const (
	// A round's pairs are sorted and then learned. Enough of them make it worth
	// bringing a part into the cache, and the cap bounds the memory.
	roundPairsPerProtein = 256
	maxRoundPairs        = 1 << 26
	// stagedPairs are sorted within a worker's own cache and then handed on in bulk,
	// since scattered writes to memory that another core has read are slow.
	stagedPairs = 1 << 15
	// minRounds lets every block meet the high and the low learning rates.
	minRounds = 32
	// lastRate is the share of the first learning rate that it falls to.
	lastRate = 1e-4
)

// A Job is a model and its training data.
type Job struct {
	Stage      string // the name under which progress is shown
	Dimensions int
	Negatives  int
	// Stride lets as few as one in so many pairs meet negatives, which then count
	// that many times. The expected gradient is the same.
	Stride int
	Rate   float64 // the first learning rate, which falls linearly
	Tied   bool    // y is x, as in LINE's first order

	// Frequency says how often each protein occurs, in any unit. A protein at 0
	// is in no pair, and keeps the small random vector that all start with.
	Frequency []float64

	// The data are Items, such as walks, which give about PairsPerItem pairs each.
	Items        int
	PairsPerItem float64
	// Emit adds the pairs of the items from start up to end. Calls overlap.
	Emit func(start, end int, rng *rand.Rand, pairs *Pairs)
}

// Memory returns about how many bytes training takes.
func Memory(proteins, dimensions int) float64 {
	const tables, bytesPerPair = 3, 12
	return tables*4*float64(proteins)*float64(dimensions) + bytesPerPair*float64(roundPairs(proteins))
}

func roundPairs(proteins int) int { return min(roundPairsPerProtein*proteins, maxRoundPairs) }

// Train returns each protein's x. It takes its randomness from rng.
func Train(ctx context.Context, env interfaces.Env, rng *rand.Rand, job Job) (*interfaces.Vectors, error) {
	t := newTrainer(env, rng, job)
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	return t.vectors()
}

type trainer struct {
	Job
	env     interfaces.Env
	rng     *rand.Rand
	layout  layout
	chunks  [maxParts]blocks // the present round
	workers []worker
}

type worker struct {
	simd.SkipGram
	staged    Pairs
	repelled  [][2]int32
	negatives []int32
	_         [64]byte // keeps workers off each other's cache lines
}

func newTrainer(env interfaces.Env, rng *rand.Rand, job Job) *trainer {
	t := &trainer{Job: job, env: env, rng: rng, layout: newLayout(job.Frequency)}
	width := (job.Dimensions + simd.SkipGramAlign - 1) &^ (simd.SkipGramAlign - 1)
	in := make([]float32, len(job.Frequency)*width)
	for _, place := range t.layout.places {
		for d := range job.Dimensions {
			in[int(place.row)*width+d] = (2*rng.Float32() - 1) / float32(job.Dimensions)
		}
	}
	out := in
	if !job.Tied {
		out = make([]float32, len(in))
	}
	first := worker{SkipGram: simd.SkipGram{In: in, Out: out, Width: width}, staged: Pairs{places: t.layout.places}}
	t.workers = slices.Repeat([]worker{first}, env.Workers())
	return t
}

func (t *trainer) run(ctx context.Context) error {
	rounds := max(minRounds, int(float64(t.Items)*t.PairsPerItem)/max(roundPairs(len(t.Frequency)), 1))
	rounds = min(rounds, t.Items)
	for round := range rounds {
		if err := t.sortPairs(ctx, round, rounds); err != nil {
			return err
		}
		if err := t.learnPairs(ctx, round, rounds); err != nil {
			return err
		}
		t.env.Progress(t.Stage, round+1, rounds)
	}
	return ctx.Err()
}

// streams returns an Env whose random streams nothing else has used.
func (t *trainer) streams() interfaces.Env { return interfaces.Env{Seed: t.rng.Uint64()} }

// sortPairs fills the chunks with the pairs of one round.
func (t *trainer) sortPairs(ctx context.Context, round, rounds int) error {
	streams, itemsPerChunk := t.streams(), float64(t.Items)/float64(rounds*len(t.chunks))
	boundary := func(c int) int { return int(math.Round(float64(round*len(t.chunks)+c) * itemsPerChunk)) }
	handful := 1 + int(stagedPairs/t.PairsPerItem)
	return t.env.Parallel(ctx, len(t.chunks), func(w, c int) error {
		rng, staged, end := streams.Rand(c), &t.workers[w].staged, boundary(c+1)
		t.chunks[c].reset()
		for start := boundary(c); start < end; start += handful {
			t.Emit(start, min(start+handful, end), rng, staged)
			t.chunks[c].take(&staged.blocks)
		}
		return nil
	})
}

// learnPairs visits every block once. Parallel hands out its calls in order, so
// whatever a visit waits for is under way.
func (t *trainer) learnPairs(ctx context.Context, round, rounds int) error {
	streams, visits := t.streams(), schedule(t.rng.Perm(len(t.layout.parts)), t.Tied)
	return t.env.Parallel(ctx, len(visits), func(w, k int) error {
		v, rng := visits[k], streams.Rand(k)
		defer close(v.done)
		if err := v.wait(ctx); err != nil {
			return err
		}
		rate := t.Rate * max(1-(float64(round)+v.progress)/float64(rounds), lastRate)
		t.learnBlock(&t.workers[w], v.x, v.y, round, rate, rng)
		if t.Tied && v.x != v.y {
			t.learnBlock(&t.workers[w], v.y, v.x, round, rate, rng)
		}
		return nil
	})
}

// learnBlock updates part i of x and part j of y.
//
// Negatives can only come from part j. Were they given to the pairs of this very
// block, a protein would be pushed away most from the parts that hold its
// partners. So they go to the pairs of a block of part i that changes from chunk
// to chunk: every pair still has one turn at negatives, from a part chosen blindly.
func (t *trainer) learnBlock(w *worker, i, j, round int, rate float64, rng *rand.Rand) {
	noise := &t.layout.parts[j]
	stride := t.safeStride(&t.layout.parts[i], noise, rate)
	for c := range t.chunks {
		blocks := &t.chunks[c][i]
		w.Attract(blocks[j], float32(rate))

		w.repelled = w.repelled[:0]
		other := blocks[(j+c+round)%len(t.layout.parts)]
		for at := stride * rng.Float64(); int(at) < len(other); at += stride {
			w.repelled = append(w.repelled, other[int(at)])
		}
		batches := (len(w.repelled) + simd.SkipGramBatch - 1) / simd.SkipGramBatch
		w.negatives = noise.draw(w.negatives[:0], batches*t.Negatives, rng)
		w.Repel(w.repelled, w.negatives, t.Negatives, float32(rate*noise.weight*stride))
	}
}

// safeStride returns Stride, or less where a batch would overshoot and training
// diverge. A batch and its negatives move each other by up to rate·√(batch·negatives)
// times their length, and by more where a hub fills several places among either.
func (t *trainer) safeStride(inputs, noise *part, rate float64) float64 {
	const largestGain = 0.35 // at twice this, long runs on small networks blow up
	pull := func(places, topShare float64) float64 { return places * (1 + (places-1)*topShare) }
	gain := rate * noise.weight * math.Sqrt(pull(simd.SkipGramBatch, inputs.topShare)*pull(float64(t.Negatives), noise.topShare))
	return min(float64(t.Stride), largestGain/gain)
}

func (t *trainer) vectors() (*interfaces.Vectors, error) {
	vectors, tables := interfaces.NewVectors(len(t.Frequency), t.Dimensions), &t.workers[0]
	for protein, place := range t.layout.places {
		copy(vectors.Row(protein), tables.In[int(place.row)*tables.Width:])
	}
	// Sound training leaves values near 1. The test is also false for NaN.
	const largestSoundValue = 50
	if slices.ContainsFunc(vectors.Data, func(x float32) bool { return !(math.Abs(float64(x)) < largestSoundValue) }) {
		return nil, interfaces.Invalidf("training diverged at the learning rate %g with %d negatives; lower learning_rate", t.Rate, t.Negatives)
	}
	return vectors, nil
}

package embed

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

// valuesPerCall is large enough to pay for a call to another process, and small
// enough for the rows to stay in the last cache.
const valuesPerCall = 1 << 20

// A remoteModel lives in another process, and has rows written where that can read them.
type remoteModel interface {
	ProbabilitiesOf(ctx context.Context, rows, dim int, fill func(values []float32)) ([]float64, error)
}

// fairTrial is how long a model works before its pace is judged.
const fairTrial = 5 * time.Second

var buffers = sync.Pool{New: func() any { return new([valuesPerCall]float32) }}

// classified is the matrix that asks a model about each pair, in batches.
type classified struct {
	describe describer
	model    interfaces.Model
	env      interfaces.Env
	noted    sync.Once
	// The pairs scored so far and the time that they took.
	scored, nanoseconds atomic.Int64
}

func (m *classified) Size() int    { return m.describe.vectors.Rows }
func (m *classified) Close() error { return m.model.Close() }

func (m *classified) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	n := m.Size()
	pairs := make([]interfaces.Pair, 0, block.Len()*n)
	for a := block.Start; a < block.End; a++ {
		for b := block.FirstColumn(a); b < n; b++ {
			pairs = append(pairs, interfaces.Pair{A: int32(a), B: int32(b)})
		}
	}
	var trial time.Duration
	if block.Upper {
		trial = fairTrial
	}
	return m.score(ctx, pairs, trial, func(i int, score float64) {
		dst[(int(pairs[i].A)-block.Start)*n+int(pairs[i].B)] = score
	})
}

func (m *classified) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return m.score(ctx, pairs, 0, func(i int, score float64) { dst[i] = score })
}

func (m *classified) pairsPerCall() int { return max(1, valuesPerCall/m.describe.width()) }

// callsAtOnce is how many a thread has under way. A second keeps the processors busy while the
// first travels between processes, unless the run is to keep to one processor.
func (m *classified) callsAtOnce() int {
	if _, ok := m.model.(remoteModel); ok {
		return min(2, m.env.Workers())
	}
	return 1
}

func (m *classified) probabilities(ctx context.Context, pairs []interfaces.Pair) ([]float64, error) {
	if remote, ok := m.model.(remoteModel); ok {
		return remote.ProbabilitiesOf(ctx, len(pairs), m.describe.width(), func(values []float32) { m.describe.pairs(pairs, values) })
	}
	buffer := buffers.Get().(*[valuesPerCall]float32)
	defer buffers.Put(buffer)
	return m.model.Probabilities(ctx, m.describe.pairs(pairs, buffer[:]))
}

// score stores the probability of each pair. If all other pairs will be asked for too,
// trial is for [classified.checkPace], and else it is 0.
func (m *classified) score(ctx context.Context, pairs []interfaces.Pair, trial time.Duration, store func(i int, score float64)) error {
	calls := interfaces.Env{Threads: m.callsAtOnce()}
	return calls.ParallelRanges(ctx, len(pairs), m.pairsPerCall(), func(_, start, end int) error {
		started := time.Now()
		probabilities, err := m.probabilities(ctx, pairs[start:end])
		if err != nil {
			return err
		}
		for i := range end - start {
			store(start+i, probabilities[2*i+1])
		}
		if trial == 0 {
			return nil
		}
		overlapping := time.Duration(min(calls.Threads, len(pairs)/(end-start)))
		return m.checkPace(end-start, time.Since(started)/overlapping, trial)
	})
}

// checkPace records a batch, and gives up if all pairs would take hours, as judged after
// the trial's time. Only the clock can tell, since the model may be anyone's.
func (m *classified) checkPace(pairs int, took, trial time.Duration) error {
	const longHours, mostHours = 0.1, 3
	scored, spent := m.scored.Add(int64(pairs)), time.Duration(m.nanoseconds.Add(int64(took)))
	all := float64(m.Size()) * float64(m.Size()) / 2
	switch hours := spent.Hours() * all / float64(scored) / float64(m.env.Workers()); {
	case spent <= trial || scored == 0:
	case hours > mostHours:
		return interfaces.Invalidf("classifying all %.2g pairs would take about %.0f hours; "+
			"ask for some with --pairs or --protein, or set embed.classifier=logistic without the operator l1", all, hours)
	case hours > longHours:
		m.noted.Do(func() { m.env.Notef("classifying all pairs will take about %.0f minutes", 60*hours) })
	}
	return nil
}

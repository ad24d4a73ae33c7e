package trees

import (
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// An Ensemble is a sum of shallow trees. It is safe for concurrent use.
type Ensemble struct {
	// Gains holds, for each feature, the summed gain of its splits.
	Gains []float64

	start   []float64    // each output's margin before any tree
	cuts    []*simd.Cuts // nil for a feature that no tree uses
	trees   []tree
	buffers sync.Pool
}

type tree struct {
	forks  []simd.Fork
	first  int               // the first output that it adds to
	values []simd.LeafValues // for that output and the following ones
}

type ensembleBuffers struct {
	columns []int8
	sums    [][simd.BlockRows]float32
}

func newEnsemble(dim int, start []float64) *Ensemble {
	e := &Ensemble{Gains: make([]float64, dim), start: start, cuts: make([]*simd.Cuts, dim)}
	e.buffers.New = func() any {
		return &ensembleBuffers{make([]int8, dim*simd.BlockRows), make([][simd.BlockRows]float32, len(start))}
	}
	return e
}

// use notes the features of a tree and their gains, and returns its forks.
func (e *Ensemble) use(root *node, data *binned, gainUnit float64) []simd.Fork {
	root.walk(0, func(n *node, _ simd.Fork) {
		e.cuts[n.split.feature] = data.cuts[n.split.feature]
		e.Gains[n.split.feature] += float64(n.split.gain) * gainUnit
	})
	return root.forks()
}

// Outputs returns the number of margins that a row has.
func (e *Ensemble) Outputs() int { return len(e.start) }

// Margins writes the [Ensemble.Outputs] raw scores of each row of x in turn. It
// works on the calling goroutine, and fastest on multiples of 256 rows.
func (e *Ensemble) Margins(x *interfaces.Vectors, out []float64) {
	buffers := e.buffers.Get().(*ensembleBuffers)
	defer e.buffers.Put(buffers)
	var leaves [simd.BlockRows]uint8
	for first := 0; first < x.Rows; first += simd.BlockRows {
		block := x.Slice(first, min(first+simd.BlockRows, x.Rows))
		fillColumns(buffers.columns, simd.BlockRows, e.cuts, block)
		clear(buffers.sums)
		for _, t := range e.trees {
			simd.RouteBlock(&leaves, buffers.columns, simd.BlockRows, t.forks)
			for i, values := range t.values {
				values.AddTo(&buffers.sums[t.first+i], &leaves)
			}
		}
		for output, start := range e.start {
			for i, sum := range buffers.sums[output][:block.Rows] {
				out[(first+i)*len(e.start)+output] = start + float64(sum)
			}
		}
	}
}

// Model reads the margins as log-odds, as they are under [LogLoss].
func (e *Ensemble) Model(env interfaces.Env) interfaces.Model {
	shape := classify.Shape{Dim: len(e.cuts), Classes: max(e.Outputs(), 2), Batch: 2 * simd.BlockRows}
	return classify.NewModel(env, shape, func(x *interfaces.Vectors, out []float64) {
		margins := make([]float64, x.Rows*e.Outputs())
		e.Margins(x, margins)
		classify.FromMargins(margins, shape.Classes, out)
	})
}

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
	borders [][]float32  // of each feature's bins; nil for one that no tree uses
	cuts    []*simd.Cuts // the same, ready to search
	trees   []tree
	buffers sync.Pool
}

type tree struct {
	forks  []simd.Fork
	first  int               // the first output that it adds to
	leaves [][]float32       // for that output and the following ones
	values []simd.LeafValues // the same, ready to add
}

func newTree(forks []simd.Fork, first int, leaves ...[]float32) tree {
	t := tree{forks: forks, first: first, leaves: leaves}
	for _, values := range leaves {
		t.values = append(t.values, simd.NewLeafValues(values))
	}
	return t
}

type ensembleBuffers struct {
	columns []int8
	leaves  [simd.BlockRows]uint8
	sums    [][simd.BlockRows]float32
}

func newEnsemble(dim int, start []float64) *Ensemble {
	e := &Ensemble{Gains: make([]float64, dim), start: start, borders: make([][]float32, dim), cuts: make([]*simd.Cuts, dim)}
	e.buffers.New = func() any {
		return &ensembleBuffers{columns: make([]int8, dim*simd.BlockRows), sums: make([][simd.BlockRows]float32, len(start))}
	}
	return e
}

// use notes the features of a tree and their gains, and returns its forks.
func (e *Ensemble) use(root *node, data *binned, gainUnit float64) []simd.Fork {
	root.walk(0, func(n *node, _ simd.Fork) {
		e.borders[n.split.feature], e.cuts[n.split.feature] = data.borders[n.split.feature], data.cuts[n.split.feature]
		e.Gains[n.split.feature] += float64(n.split.gain) * gainUnit
	})
	return root.forks()
}

// Importances returns each feature's share of the gains.
func (e *Ensemble) Importances() []float64 { return classify.Shares(e.Gains) }

// Outputs returns the number of margins that a row has.
func (e *Ensemble) Outputs() int { return len(e.start) }

// AddMargins adds the [Ensemble.Outputs] raw scores of each row of x in turn. It
// works on the calling goroutine, and fastest on multiples of 256 rows.
func (e *Ensemble) AddMargins(x *interfaces.Vectors, out []float64) {
	buffers := e.buffers.Get().(*ensembleBuffers)
	defer e.buffers.Put(buffers)
	for first := 0; first < x.Rows; first += simd.BlockRows {
		block := x.Slice(first, min(first+simd.BlockRows, x.Rows))
		fillColumns(buffers.columns, simd.BlockRows, e.cuts, block)
		clear(buffers.sums)
		for _, t := range e.trees {
			simd.RouteBlock(&buffers.leaves, buffers.columns, simd.BlockRows, t.forks)
			for i, values := range t.values {
				values.AddTo(&buffers.sums[t.first+i], &buffers.leaves)
			}
		}
		for output, start := range e.start {
			for i, sum := range buffers.sums[output][:block.Rows] {
				out[(first+i)*len(e.start)+output] += start + float64(sum)
			}
		}
	}
}

// Model reads the margins as log-odds, as they are under [LogLoss].
func (e *Ensemble) Model(env interfaces.Env) interfaces.Model {
	return classify.NewAdditiveModel(env, classify.Shape{Dim: len(e.cuts), Classes: max(e.Outputs(), 2)}, e)
}

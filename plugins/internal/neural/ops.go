package neural

import (
	"cmp"
	"context"
	"fmt"
	"hash"
	"hash/fnv"
	"slices"

	"github.com/chewxy/hm"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Wide makes graph nodes for matrices with a column for every protein, where
// Gorgonia's own operations are slow and keep to one thread.
type Wide struct {
	ctx context.Context // a running graph has no other way to hear of it
	env interfaces.Env
}

// NewWide returns a maker of nodes that use env's threads and fail when ctx ends.
func NewWide(ctx context.Context, env interfaces.Env) Wide { return Wide{ctx, env} }

// Product returns the node a·b.
func (w Wide) Product(a, b *gorgonia.Node) *gorgonia.Node {
	return w.product(factor{node: a}, factor{node: b})
}

// SparseProduct returns the node a·b for an input a that is mostly zeros, and
// by which nothing is differentiated.
func (w Wide) SparseProduct(a, b *gorgonia.Node) *gorgonia.Node {
	rows, depth, columns := a.Shape()[0], a.Shape()[1], b.Shape()[1]
	row := func(values []float32, i int) blas32.Vector {
		return blas32.Vector{N: columns, Inc: 1, Data: values[i*columns:]}
	}
	// sum returns a run that, for each entry (i, k) of a, adds a multiple of one row to another.
	sum := func(fromTo func(i, k int) (int, int)) func([]float32, []gorgonia.Value) error {
		return func(out []float32, inputs []gorgonia.Value) error {
			clear(out)
			for at, entry := range Floats(inputs[0]) {
				if entry != 0 {
					from, to := fromTo(at/depth, at%depth)
					blas32.Axpy(entry, row(Floats(inputs[1]), from), row(out, to))
				}
			}
			return w.ctx.Err()
		}
	}
	return apply(&op{
		run: sum(func(i, k int) (int, int) { return k, i }),
		derive: func(slope *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{nil, apply(&op{run: sum(func(i, k int) (int, int) { return i, k })}, b.Shape(), a, slope)}
		},
		derivable: []bool{false, true},
	}, tensor.Shape{rows, columns}, a, b)
}

// Each returns a node of x's shape, which has no derivative. Calls of do, which
// overlap, fill its elements from start on, given those of x.
func (w Wide) Each(x *gorgonia.Node, do func(start int, x, out []float32)) *gorgonia.Node {
	return apply(&op{run: func(out []float32, inputs []gorgonia.Value) error {
		return w.inPieces(len(out), func(start, end int) { do(start, Floats(inputs[0])[start:end], out[start:end]) })
	}}, x.Shape(), x)
}

func (w Wide) inPieces(n int, do func(start, end int)) error {
	return w.env.ParallelRanges(w.ctx, n, 1<<14, func(_, start, end int) error {
		do(start, end)
		return nil
	})
}

type factor struct {
	node       *gorgonia.Node
	transposed bool
}

// storage returns room for the factor in float64, and that room as the product reads it.
func (f factor) storage() ([]float64, mat.Matrix) {
	dense := mat.NewDense(f.node.Shape()[0], f.node.Shape()[1], nil)
	if f.transposed {
		return dense.RawMatrix().Data, dense.T()
	}
	return dense.RawMatrix().Data, dense
}

func (w Wide) product(a, b factor) *gorgonia.Node {
	aValues, left := a.storage()
	bValues, right := b.storage()
	rows, _ := left.Dims()
	_, columns := right.Dims()
	result := mat.NewDense(rows, columns, nil)
	return apply(&op{
		run: func(out []float32, inputs []gorgonia.Value) error {
			return cmp.Or(
				convert(w, aValues, Floats(inputs[0])), convert(w, bValues, Floats(inputs[1])),
				linalg.Mul(w.ctx, w.env, result, left, right),
				convert(w, out, result.RawMatrix().Data))
		},
		// Only products of plain factors are differentiated.
		derive: func(slope *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{
				w.product(factor{node: slope}, factor{b.node, true}),
				w.product(factor{a.node, true}, factor{node: slope}),
			}
		},
		derivable: []bool{true, true},
	}, tensor.Shape{rows, columns}, a.node, b.node)
}

func convert[To, From float32 | float64](w Wide, to []To, from []From) error {
	return w.inPieces(len(from), func(start, end int) {
		piece := to[start:end]
		for i, value := range from[start:end] {
			piece[i] = To(value)
		}
	})
}

// An op is a gorgonia.Op from float32 matrices to one that it owns.
type op struct {
	run       func(out []float32, inputs []gorgonia.Value) error
	derive    func(slope *gorgonia.Node) gorgonia.Nodes
	derivable []bool // by input; nil if none is
	inputs    int
	out       *tensor.Dense
}

func apply(o *op, shape tensor.Shape, inputs ...*gorgonia.Node) *gorgonia.Node {
	o.inputs, o.out = len(inputs), tensor.New(tensor.Of(tensor.Float32), tensor.WithShape(shape...))
	if o.derivable == nil {
		o.derivable = make([]bool, len(inputs))
	}
	return gorgonia.Must(gorgonia.ApplyOp(o, inputs...))
}

func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	return o.out, o.run(Floats(o.out), inputs)
}

func (o *op) SymDiff(_ gorgonia.Nodes, _, slope *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.derive(slope), nil
}

func (o *op) Type() hm.Type {
	return hm.NewFnType(slices.Repeat([]hm.Type{gorgonia.TensorType{Dims: 2, Of: tensor.Float32}}, o.inputs+1)...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.out.Shape().Clone(), nil
}

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) DiffWRT(int) []bool    { return o.derivable }
func (o *op) Arity() int            { return o.inputs }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) WriteHash(h hash.Hash) { fmt.Fprint(h, o.String()) }
func (o *op) String() string        { return fmt.Sprintf("wide%p", o) }

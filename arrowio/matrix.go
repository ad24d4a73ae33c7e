package arrowio

import (
	"encoding/json"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
)

// coreKey is the schema metadata that holds C of a factored matrix, row after row.
const coreKey = "ppilab.core"

// EncodeValues returns scores or probabilities as one flat column.
func EncodeValues(values []float64) arrow.RecordBatch {
	var c columns
	c.add("value", numberData(values))
	return c.batch(nil)
}

// DecodeValues fills the slices of dst in turn, which together must have exactly the column's length.
func DecodeValues(b Batches, dst ...[]float64) error {
	wanted := 0
	for _, part := range dst {
		wanted += len(part)
	}
	if b.Rows() != wanted {
		return fmt.Errorf("returned the wrong shape: %d values where %d were asked for", b.Rows(), wanted)
	}
	d := &decoder{Batches: b}
	var room []float64
	for _, chunk := range d.column("value", arrow.PrimitiveTypes.Float64, false) {
		if chunk.NullN() > 0 {
			d.failf("returned null in place of a number")
		}
		for values := valuesOf[float64](chunk); len(values) > 0; {
			if len(room) == 0 {
				room, dst = dst[0], dst[1:]
			}
			copied := copy(room, values)
			room, values = room[copied:], values[copied:]
		}
	}
	return d.err
}

// EncodePairs returns pairs of positions, with their values unless those are nil.
func EncodePairs(pairs []interfaces.Pair, values []float64) arrow.RecordBatch {
	a, b := make([]int32, len(pairs)), make([]int32, len(pairs))
	for i, p := range pairs {
		a[i], b[i] = p.A, p.B
	}
	var c columns
	c.add("a", numberData(a))
	c.add("b", numberData(b))
	if values != nil {
		c.add("value", numberData(values))
	}
	return c.batch(nil)
}

// DecodePairs returns pairs of positions below n.
func DecodePairs(batches Batches, n int) ([]interfaces.Pair, error) {
	d := &decoder{Batches: batches}
	a, b := numbers[int32](d, "a"), numbers[int32](d, "b")
	if d.err != nil {
		return nil, d.err
	}
	pairs := make([]interfaces.Pair, len(a))
	for i := range pairs {
		if min(a[i], b[i]) < 0 || int(max(a[i], b[i])) >= n {
			return nil, fmt.Errorf("the pair (%d, %d) is outside a matrix of size %d", a[i], b[i], n)
		}
		pairs[i] = interfaces.Pair{A: a[i], B: b[i]}
	}
	return pairs, nil
}

// EncodeFactors returns a table with one row for each protein.
func EncodeFactors(f *interfaces.Factors) (arrow.RecordBatch, error) {
	var c columns
	if f.Sparse != nil {
		c.addSparse("sparse", f.Sparse)
	}
	if f.U == nil {
		return c.batch(nil), nil
	}
	n, rank := f.U.Dims()
	c.add("u", fixedListData(n, rank, mat.DenseCopyOf(f.U).RawMatrix().Data, func(int) bool { return true }))
	core, err := json.Marshal(mat.DenseCopyOf(f.C).RawMatrix().Data)
	return c.batch(map[string]string{coreKey: string(core)}), err
}

// DecodeFactors undoes [EncodeFactors] for a matrix of size n.
func DecodeFactors(b Batches, n int) (*interfaces.Factors, error) {
	d, f := &decoder{Batches: b}, &interfaces.Factors{}
	if (b.has("sparse.index") || b.has("u")) && b.Rows() != n {
		return nil, fmt.Errorf("returned the wrong shape: factors of %d rows for %d proteins", b.Rows(), n)
	}
	if b.has("sparse.index") {
		f.Sparse = d.sparse("sparse")
	}
	if !b.has("u") {
		return f, d.err
	}
	var core []float64
	_, u := numberLists[float64](d, "u")
	d.metadata(coreKey, &core)
	rank := len(u) / n
	if rank == 0 || len(u) != n*rank || len(core) != rank*rank {
		d.failf("returned the wrong shape: %d values in U and %d in C for %d proteins", len(u), len(core), n)
	}
	if d.err != nil {
		return nil, d.err
	}
	f.U, f.C = mat.NewDense(n, rank, u), mat.NewSymDense(rank, core)
	return f, nil
}

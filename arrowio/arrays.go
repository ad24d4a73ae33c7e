// Package arrowio converts between ppilab's data and Arrow, for files and for
// the wire alike. docs/protocol.md lists the schemas.
//
// Encoding shares memory with its argument where it can. Everything is allocated
// by Go, so no array needs releasing.
package arrowio

import (
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

type number interface {
	int32 | int64 | float32 | float64
}

func bufferOf[T number](values []T) *memory.Buffer {
	return memory.NewBufferBytes(arrow.GetBytes(values))
}

func numberData[T number](values []T) arrow.ArrayData {
	return array.NewData(arrow.GetDataType[T](), len(values), []*memory.Buffer{nil, bufferOf(values)}, nil, 0, 0)
}

// validity returns the bitmap of the n values that are valid, and the count of the others.
func validity(n int, valid func(i int) bool) (*memory.Buffer, int) {
	bits, nulls := make([]byte, bitutil.BytesForBits(int64(n))), 0
	for i := range n {
		if valid(i) {
			bitutil.SetBit(bits, i)
		} else {
			nulls++
		}
	}
	return memory.NewBufferBytes(bits), nulls
}

func stringData(values []string) arrow.ArrayData {
	builder := array.NewStringBuilder(memory.DefaultAllocator)
	builder.AppendValues(values, nil)
	return builder.NewArray().Data()
}

// listData makes row i the items from start[i] up to start[i+1].
func listData(start []int, items arrow.ArrayData) arrow.ArrayData {
	offsets := make([]int32, len(start))
	for i, at := range start {
		offsets[i] = int32(at)
	}
	return array.NewData(arrow.ListOf(items.DataType()), len(start)-1, []*memory.Buffer{nil, bufferOf(offsets)}, []arrow.ArrayData{items}, 0, 0)
}

func fixedListData[T number](rows, width int, values []T, valid func(row int) bool) arrow.ArrayData {
	items := numberData(values)
	bitmap, nulls := validity(rows, valid)
	return array.NewData(arrow.FixedSizeListOf(int32(width), items.DataType()), rows, []*memory.Buffer{bitmap}, []arrow.ArrayData{items}, nulls, 0)
}

func flatten[T any](rows [][]T) (start []int, items []T) {
	start = make([]int, len(rows)+1)
	for i, row := range rows {
		start[i+1] = start[i] + len(row)
	}
	return start, slices.Concat(rows...)
}

func unflatten[T any](start []int, items []T) [][]T {
	rows := make([][]T, len(start)-1)
	for i := range rows {
		rows[i] = items[start[i]:start[i+1]:start[i+1]]
	}
	return rows
}

// columns gathers the columns of one record batch.
type columns struct {
	fields []arrow.Field
	arrays []arrow.Array
}

func (c *columns) add(name string, data arrow.ArrayData) {
	c.fields = append(c.fields, arrow.Field{Name: name, Type: data.DataType(), Nullable: true})
	c.arrays = append(c.arrays, array.MakeFromData(data))
}

func (c *columns) batch(metadata map[string]string) arrow.RecordBatch {
	rows := 0
	if len(c.arrays) > 0 {
		rows = c.arrays[0].Len()
	}
	meta := arrow.MetadataFrom(metadata)
	return array.NewRecordBatch(arrow.NewSchema(c.fields, &meta), c.arrays, int64(rows))
}

// Batches is one table, as it arrived. The zero value is no table.
type Batches struct {
	Schema  *arrow.Schema
	Records []arrow.RecordBatch
}

// Rows returns the number of rows in all.
func (b Batches) Rows() int {
	rows := 0
	for _, record := range b.Records {
		rows += int(record.NumRows())
	}
	return rows
}

func (b Batches) has(name string) bool { return b.Schema != nil && b.Schema.HasField(name) }

func (b Batches) chunks(column int) (chunks []arrow.Array) {
	for _, record := range b.Records {
		chunks = append(chunks, record.Column(column))
	}
	return chunks
}

// A decoder reads columns of fixed names and types. It keeps its first error,
// after which it finds no chunks.
type decoder struct {
	Batches
	err error
}

// column returns the named column's chunks if its values, or its lists' items, are of the type.
func (d *decoder) column(name string, want arrow.DataType, lists bool) []arrow.Array {
	if d.err == nil && !d.has(name) {
		d.err = fmt.Errorf("the table has no column %q", name)
	}
	if d.err != nil {
		return nil
	}
	index := d.Schema.FieldIndices(name)[0]
	got := d.Schema.Field(index).Type
	list, isList := got.(arrow.ListLikeType)
	if isList != lists || isList && !arrow.TypeEqual(list.Elem(), want) || !isList && !arrow.TypeEqual(got, want) {
		d.err = fmt.Errorf("the column %q is of type %s, but should hold %s", name, got, want)
		return nil
	}
	return d.chunks(index)
}

func valuesOf[T number](chunk arrow.Array) []T {
	if chunk.Len() == 0 {
		return nil
	}
	return arrow.GetValues[T](chunk.Data(), 1)
}

func numbers[T number](d *decoder, name string) []T {
	values := make([]T, 0, d.Rows())
	for _, chunk := range d.column(name, arrow.GetDataType[T](), false) {
		values = append(values, valuesOf[T](chunk)...)
	}
	return values
}

func numberLists[T number](d *decoder, name string) (start []int, items []T) {
	chunks, count := d.column(name, arrow.GetDataType[T](), true), 0
	for _, chunk := range chunks {
		count += chunk.(array.ListLike).ListValues().Len()
	}
	start, items = make([]int, 1, d.Rows()+1), make([]T, 0, count)
	for _, chunk := range chunks {
		lists := chunk.(array.ListLike)
		values := valuesOf[T](lists.ListValues())
		for i := range lists.Len() {
			from, to := lists.ValueOffsets(i)
			items = append(items, values[from:to]...)
			start = append(start, len(items))
		}
	}
	return start, items
}

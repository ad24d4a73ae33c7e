package arrowio

import (
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/ppilab/ppilab/interfaces"
)

// EncodeTable returns the table with the given schema metadata. NaN and missing
// vectors become null.
func EncodeTable(table interfaces.Table, metadata map[string]string) (arrow.RecordBatch, error) {
	var c columns
	if err := c.addTable(table); err != nil {
		return nil, err
	}
	return c.batch(metadata), nil
}

func (c *columns) addTable(table interfaces.Table) error {
	for _, column := range table {
		data := columnData(column.Values)
		if data == nil {
			return fmt.Errorf("the column %q is a %T, which a table cannot hold", column.Name, column.Values)
		}
		if len(c.arrays) > 0 && data.Len() != c.arrays[0].Len() {
			return fmt.Errorf("the column %q has %d rows, and the first has %d", column.Name, data.Len(), c.arrays[0].Len())
		}
		c.add(column.Name, data)
	}
	return nil
}

func columnData(values any) arrow.ArrayData {
	switch values := values.(type) {
	case []string:
		return stringData(values)
	case []int64:
		return numberData(values)
	case []float64:
		return floatData(values)
	case []float32:
		return floatData(values)
	case []bool:
		builder := array.NewBooleanBuilder(memory.DefaultAllocator)
		builder.AppendValues(values, nil)
		return builder.NewArray().Data()
	case [][]string:
		start, items := flatten(values)
		return listData(start, stringData(items))
	case *interfaces.Vectors:
		return vectorsData(values)
	default:
		return nil
	}
}

func floatData[T float32 | float64](values []T) arrow.ArrayData {
	bitmap, nulls := validity(len(values), func(i int) bool { return !math.IsNaN(float64(values[i])) })
	return array.NewData(arrow.GetDataType[T](), len(values), []*memory.Buffer{bitmap, bufferOf(values)}, nil, nulls, 0)
}

func vectorsData(v *interfaces.Vectors) arrow.ArrayData {
	return fixedListData(v.Rows, v.Dim, v.Data, v.Has)
}

// DecodeTable converts columns of any Arrow type:
//
//   - floats become []float64, with NaN for null;
//   - integers and booleans without nulls become []int64 and []bool;
//   - lists of floats of one length, in any list type, become *Vectors;
//   - other lists become [][]string;
//   - everything else, dictionaries included, becomes []string with "" for null.
func DecodeTable(b Batches) interfaces.Table {
	if b.Schema == nil {
		return nil
	}
	table := make(interfaces.Table, b.Schema.NumFields())
	for i, field := range b.Schema.Fields() {
		table[i] = interfaces.Column{Name: field.Name, Values: decodeColumn(field.Type, b.chunks(i), b.Rows())}
	}
	return table
}

func decodeColumn(dataType arrow.DataType, chunks []arrow.Array, rows int) any {
	hasNulls := slices.ContainsFunc(chunks, func(chunk arrow.Array) bool { return chunk.NullN() > 0 })
	list, isList := dataType.(arrow.ListLikeType)
	switch id := dataType.ID(); {
	case arrow.IsFloating(id):
		return convert(chunks, rows, floatAt)
	case (id == arrow.INT64 || id == arrow.INT32) && !hasNulls:
		return convert(chunks, rows, integerAt)
	case id == arrow.BOOL && !hasNulls:
		return convert(chunks, rows, func(chunk arrow.Array, i int) bool { return chunk.(*array.Boolean).Value(i) })
	case !isList:
		return convert(chunks, rows, textAt)
	case arrow.IsFloating(list.Elem().ID()):
		if vectors := decodeVectors(chunks, rows); vectors != nil {
			return vectors
		}
	}
	return convert(chunks, rows, textsAt)
}

func convert[T any](chunks []arrow.Array, rows int, at func(arrow.Array, int) T) []T {
	values := make([]T, 0, rows)
	for _, chunk := range chunks {
		for i := range chunk.Len() {
			values = append(values, at(chunk, i))
		}
	}
	return values
}

func floatAt(chunk arrow.Array, i int) float64 {
	if chunk.IsNull(i) {
		return math.NaN()
	}
	switch chunk := chunk.(type) {
	case *array.Float16:
		return float64(chunk.Value(i).Float32())
	case *array.Float32:
		return float64(chunk.Value(i))
	default:
		return chunk.(*array.Float64).Value(i)
	}
}

func integerAt(chunk arrow.Array, i int) int64 {
	if narrow, ok := chunk.(*array.Int32); ok {
		return int64(narrow.Value(i))
	}
	return chunk.(*array.Int64).Value(i)
}

func textAt(chunk arrow.Array, i int) string {
	if chunk.IsNull(i) {
		return ""
	}
	switch chunk := chunk.(type) {
	case *array.Dictionary:
		return textAt(chunk.Dictionary(), chunk.GetValueIndex(i))
	case interface{ ValueString(int) string }: // bytes, which old Parquet writers use for text
		return chunk.ValueString(i)
	}
	return chunk.ValueStr(i)
}

func textsAt(chunk arrow.Array, i int) []string {
	if chunk.IsNull(i) {
		return nil
	}
	lists := chunk.(array.ListLike)
	from, to := lists.ValueOffsets(i)
	texts := make([]string, to-from)
	for k := range texts {
		texts[k] = textAt(lists.ListValues(), int(from)+k)
	}
	return texts
}

// decodeVectors returns nil if the lists differ in length.
func decodeVectors(chunks []arrow.Array, rows int) *interfaces.Vectors {
	vectors, row := &interfaces.Vectors{Rows: rows}, -1
	for _, chunk := range chunks {
		lists := chunk.(array.ListLike)
		for i := range lists.Len() {
			row++
			if lists.IsNull(i) {
				if vectors.Missing == nil {
					vectors.Missing = make([]bool, rows)
				}
				vectors.Missing[row] = true
				continue
			}
			from, to := lists.ValueOffsets(i)
			if vectors.Data == nil {
				vectors.Dim, vectors.Data = int(to-from), make([]float32, rows*int(to-from))
			}
			if int(to-from) != vectors.Dim {
				return nil
			}
			copyFloats(vectors.Row(row), lists.ListValues(), int(from))
		}
	}
	return vectors
}

func copyFloats(dst []float32, items arrow.Array, from int) {
	if same, ok := items.(*array.Float32); ok && items.NullN() == 0 {
		copy(dst, same.Float32Values()[from:])
		return
	}
	for k := range dst {
		dst[k] = float32(floatAt(items, from+k))
	}
}

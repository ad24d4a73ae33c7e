package arrowio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func cut(record arrow.RecordBatch, at int) Batches {
	return Batches{record.Schema(), []arrow.RecordBatch{record.NewSlice(0, int64(at)), record.NewSlice(int64(at), record.NumRows())}}
}

func TestADatasetSurvivesAnyCutIntoBatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(10, 60).Draw(t, "n")
		want := synthetic.Interactome(n, rapid.Uint64().Draw(t, "seed"))
		record, err := EncodeDataset(want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := DecodeDataset(cut(record, rapid.IntRange(0, n).Draw(t, "cut")))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

var everyColumn = interfaces.Table{
	{Name: "name", Values: []string{"007", "NA", "é"}},
	{Name: "count", Values: []int64{1, -2, 3}},
	{Name: "score", Values: []float64{0.1, math.NaN(), 1e-300}},
	{Name: "new", Values: []bool{true, false, true}},
	{Name: "members", Values: [][]string{{"a", "b"}, {}, {"c"}}},
	{Name: "vector", Values: &interfaces.Vectors{Rows: 3, Dim: 2, Data: []float32{1, 2, 0, 0, 5, 6}, Missing: []bool{false, true, false}}},
}

var writers = map[string]func(io.Writer, interfaces.Table, map[string]string) error{"arrow": WriteArrow, "parquet": WriteParquet}

func show(table interfaces.Table) string {
	var text strings.Builder
	for _, column := range table {
		fmt.Fprintf(&text, "%s %#v\n", column.Name, column.Values)
	}
	return text.String()
}

func TestFilesHoldEveryKindOfColumn(t *testing.T) {
	for format, write := range writers {
		var file bytes.Buffer
		if err := write(&file, everyColumn, map[string]string{"key": "value"}); err != nil {
			t.Fatal(format, err)
		}
		got, metadata, err := Read(file.Bytes())
		if err != nil || show(got) != show(everyColumn) || metadata["key"] != "value" || !Recognises(file.Bytes()) {
			t.Errorf("%s: got\n%s%v %v", format, show(got), metadata, err)
		}
	}
}

func TestACutFileIsAnError(t *testing.T) {
	for format, write := range writers {
		var file bytes.Buffer
		if err := write(&file, everyColumn, nil); err != nil {
			t.Fatal(err)
		}
		for length := 0; length < file.Len(); length += 7 {
			if _, _, err := Read(file.Bytes()[:length]); !errors.Is(err, interfaces.ErrInvalid) {
				t.Fatalf("%s cut to %d bytes: %v", format, length, err)
			}
		}
	}
}

func TestNamesOfAnyTypeBecomeText(t *testing.T) {
	for _, dataType := range []arrow.DataType{
		arrow.BinaryTypes.LargeString, arrow.BinaryTypes.StringView,
		&arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int8, ValueType: arrow.BinaryTypes.String},
		arrow.PrimitiveTypes.Int64, arrow.PrimitiveTypes.Uint16,
	} {
		names, _, err := array.FromJSON(memory.DefaultAllocator, dataType, strings.NewReader(`["12", null, "7"]`))
		if err != nil {
			t.Fatal(err)
		}
		var c columns
		c.add("name", names.Data())
		if got := DecodeTable(cut(c.batch(nil), 1)).Values("name"); !reflect.DeepEqual(got, []string{"12", "", "7"}) {
			t.Errorf("%s: got %#v", dataType, got)
		}
	}
}

func TestTheGenePAR1DoesNotMakeAParquetFile(t *testing.T) {
	if Recognises([]byte("PAR1\tPAR2\n")) {
		t.Error("a text file was taken for Parquet")
	}
}

func TestADamagedLengthDoesNotExhaustMemory(t *testing.T) {
	const rows = 12345
	record := EncodeValues(make([]float64, rows))
	var file bytes.Buffer
	writer, _ := ipc.NewFileWriter(&file, ipc.WithSchema(record.Schema()), ipc.WithLZ4())
	if err := errors.Join(writer.Write(record), writer.Close()); err != nil {
		t.Fatal(err)
	}
	length := func(n uint64) []byte { return binary.LittleEndian.AppendUint64(nil, n) }
	damaged := bytes.Replace(file.Bytes(), length(8*rows), length(1<<42), 1)
	if _, _, err := Read(damaged); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), "claims a length") {
		t.Errorf("got %v", err)
	}
}

func TestNoChangedByteCrashesTheReader(t *testing.T) {
	var file bytes.Buffer
	if err := WriteArrow(&file, everyColumn, map[string]string{"key": "value"}); err != nil {
		t.Fatal(err)
	}
	for i := range file.Len() {
		damaged := bytes.Clone(file.Bytes())
		damaged[i] ^= 0x7f
		if _, _, err := Read(damaged); err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("byte %d: %v", i, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, write := range writers {
		var file bytes.Buffer
		if err := write(&file, everyColumn, nil); err != nil {
			f.Fatal(err)
		}
		f.Add(file.Bytes())
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, _, err := Read(content); err != nil && !errors.Is(err, interfaces.ErrInvalid) {
			t.Error(err)
		}
	})
}

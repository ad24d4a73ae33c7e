package arrowio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/ppilab/ppilab/interfaces"
)

var (
	fileMagic    = []byte("ARROW1")
	streamMagic  = []byte{0xff, 0xff, 0xff, 0xff}
	streamEnd    = []byte{0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0}
	parquetMagic = []byte("PAR1\x15") // a page header follows; the gene PAR1 may open a text file
)

// Recognises reports whether a file that starts with head is Arrow or Parquet.
func Recognises(head []byte) bool {
	return bytes.HasPrefix(head, append(fileMagic, 0)) || bytes.HasPrefix(head, streamMagic) || bytes.HasPrefix(head, parquetMagic)
}

// Read decodes a whole Arrow IPC or Parquet file as [DecodeTable] does, and
// returns its schema metadata too. Every error is an [interfaces.ErrInvalid].
func Read(content []byte) (table interfaces.Table, metadata map[string]string, err error) {
	metadata, err = readWith(content, func(b Batches) error {
		table = DecodeTable(b)
		return nil
	})
	return table, metadata, err
}

// readWith checks a whole file, and has decode convert it.
func readWith(content []byte, decode func(Batches) error) (metadata map[string]string, err error) {
	defer func() {
		// The library can panic on a damaged file.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = interfaces.Invalidf("the Arrow or Parquet data is damaged or cut short (%w); write or copy the file again", err)
		}
	}()
	var b Batches
	switch {
	case bytes.HasPrefix(content, fileMagic):
		b, err = readFile(content)
	case bytes.HasPrefix(content, streamMagic):
		b, err = readStream(content)
	default:
		b, err = readParquet(content)
	}
	if err != nil {
		return nil, err
	}
	for _, record := range b.Records {
		plausibleFor(content).check(int(record.NumRows()))
		for i, column := range record.Columns() {
			plausibleFor(content).check(column.Len())
			// A column of nothing but nulls has no buffer, which the library takes for damage.
			if err := array.ValidateFull(column); err != nil && !isAllNull(column.DataType()) {
				return nil, fmt.Errorf("column %s: %w", record.ColumnName(i), err)
			}
		}
	}
	return b.Schema.Metadata().ToMap(), decode(b)
}

func isAllNull(dataType arrow.DataType) bool {
	if list, isList := dataType.(arrow.ListLikeType); isList {
		return isAllNull(list.Elem())
	}
	return dataType.ID() == arrow.NULL
}

// withinFile lifts the reader's limit on a batch, which real embeddings pass, to the file's size.
func withinFile(content []byte) []ipc.Option {
	return []ipc.Option{ipc.WithBodySizeLimit(int64(len(content))), ipc.WithMetadataSizeLimit(int64(len(content))), ipc.WithAllocator(plausibleFor(content))}
}

func readFile(content []byte) (Batches, error) {
	checkFileSchema(content)
	reader, err := ipc.NewMappedFileReader(content, withinFile(content)...)
	if err != nil {
		return Batches{}, err
	}
	b := Batches{Schema: reader.Schema()}
	for i := range reader.NumRecords() {
		record, err := reader.RecordBatchAt(i)
		if err != nil {
			return Batches{}, err
		}
		b.Records = append(b.Records, record)
	}
	return b, nil
}

func readStream(content []byte) (Batches, error) {
	// A stream that was cut between batches would read as complete.
	if !bytes.HasSuffix(content, streamEnd) {
		return Batches{}, io.ErrUnexpectedEOF
	}
	checkStreamSchema(content)
	reader, err := ipc.NewReader(bytes.NewReader(content), withinFile(content)...)
	if err != nil {
		return Batches{}, err
	}
	return Collect(reader)
}

func readParquet(content []byte) (Batches, error) {
	source, err := file.NewParquetReader(bytes.NewReader(content), file.WithReadProps(parquet.NewReaderProperties(plausibleFor(content))))
	if err != nil {
		return Batches{}, err
	}
	stored := source.MetaData().KeyValueMetadata()
	if encoded := stored.FindValue("ARROW:schema"); encoded != nil {
		schema, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(*encoded, "="))
		checkStreamSchema(schema)
	}
	reader, err := pqarrow.NewFileReader(source, pqarrow.ArrowReadProperties{BatchSize: 1 << 16}, plausibleFor(content))
	if err != nil {
		return Batches{}, err
	}
	records, err := reader.GetRecordReader(context.Background(), nil, nil)
	if err != nil {
		return Batches{}, err
	}
	b, err := Collect(records)
	if err != nil {
		return Batches{}, err
	}
	metadata := arrow.NewMetadata(stored.Keys(), stored.Values())
	b.Schema = arrow.NewSchema(b.Schema.Fields(), &metadata)
	return b, nil
}

// Collect reads all batches.
func Collect(reader array.RecordReader) (Batches, error) {
	b := Batches{Schema: reader.Schema()}
	for reader.Next() {
		record := reader.RecordBatch()
		record.Retain()
		b.Records = append(b.Records, record)
	}
	return b, reader.Err()
}

// WriteArrow writes the IPC file format, in which a cut file cannot pass for whole.
func WriteArrow(w io.Writer, table interfaces.Table, metadata map[string]string) error {
	record, err := EncodeTable(table, metadata)
	if err != nil {
		return err
	}
	return writeFile(w, record)
}

// WriteDataset writes a dataset as an Arrow IPC file, in the form in which a plugin receives it.
func WriteDataset(w io.Writer, data *interfaces.Dataset) error {
	record, err := EncodeDataset(data)
	if err != nil {
		return err
	}
	return writeFile(w, record)
}

// ReadDataset undoes [WriteDataset]. Every error is an [interfaces.ErrInvalid].
func ReadDataset(content []byte) (data *interfaces.Dataset, err error) {
	_, err = readWith(content, func(b Batches) (err error) {
		data, err = DecodeDataset(b)
		return err
	})
	return data, err
}

func writeFile(w io.Writer, record arrow.RecordBatch) error {
	writer, err := ipc.NewFileWriter(w, ipc.WithSchema(record.Schema()))
	if err != nil {
		return err
	}
	return cmp.Or(writer.Write(record), writer.Close())
}

// WriteParquet writes a Parquet file that keeps the Arrow schema.
func WriteParquet(w io.Writer, table interfaces.Table, metadata map[string]string) error {
	record, err := EncodeTable(table, metadata)
	if err != nil {
		return err
	}
	// The library would close w if it could.
	writer, err := pqarrow.NewFileWriter(record.Schema(), struct{ io.Writer }{w},
		parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy)),
		pqarrow.NewArrowWriterProperties(pqarrow.WithStoreSchema()))
	if err != nil {
		return err
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	return writer.Close()
}

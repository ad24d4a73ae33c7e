package wire

import (
	"errors"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/flight"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// manyBatches make a table so large that the usual room for garbage, as much again, is worth saving.
	manyBatches = 64
	// tightGCPercent costs little beside such a table, whose numbers the collector need not scan.
	tightGCPercent = 25
)

// takeDataset decodes a call's batches, and lets go of them.
func takeDataset(batches arrowio.Batches) (*interfaces.Dataset, error) {
	data, err := arrowio.DecodeDataset(batches)
	if clear(batches.Records); err != nil {
		return nil, err
	}
	// A name is a view of its whole batch.
	for _, texts := range append(slices.Collect(maps.Values(data.Sequences)), data.Proteins) {
		for i := range texts {
			texts[i] = strings.Clone(texts[i])
		}
	}
	if len(batches.Records) >= manyBatches {
		debug.SetGCPercent(tightGCPercent)
		debug.FreeOSMemory()
	}
	return data, nil
}

// send writes a table, which may be nil, in batches of about batchBytes.
func send(stream flight.DataStreamWriter, table arrow.RecordBatch) error {
	if table == nil {
		return nil
	}
	writer := flight.NewRecordWriter(stream, ipc.WithSchema(table.Schema()))
	rows, bytes := table.NumRows(), int64(0)
	for _, column := range table.Columns() {
		bytes += int64(column.Data().SizeInBytes())
	}
	step := rows/(bytes/batchBytes+1) + 1
	for start := int64(0); start < rows; start += step {
		if err := writer.Write(table.NewSlice(start, min(start+step, rows))); err != nil {
			return err
		}
		if (start/step+1)%manyBatches == 0 {
			debug.FreeOSMemory()
		}
	}
	return writer.Close()
}

// receive reads the stream's table, if it has one, to the end. It hands each
// message without a batch to onMetadata.
func receive(stream flight.DataStreamReader, onMetadata func([]byte) error) (arrowio.Batches, error) {
	source := &batchesOnly{stream: stream, onMetadata: onMetadata}
	reader, err := flight.NewRecordReader(source, ipc.WithBodySizeLimit(maxMessageBytes), ipc.WithMetadataSizeLimit(maxMessageBytes))
	if errors.Is(err, io.EOF) {
		return arrowio.Batches{}, nil
	}
	if err != nil {
		return arrowio.Batches{}, err
	}
	return arrowio.Collect(reader)
}

type batchesOnly struct {
	stream     flight.DataStreamReader
	onMetadata func([]byte) error
}

func (b *batchesOnly) Recv() (*flight.FlightData, error) {
	for {
		data, err := b.stream.Recv()
		if err != nil || len(data.DataHeader) > 0 {
			return data, err
		}
		if len(data.AppMetadata) > 0 {
			if err := b.onMetadata(data.AppMetadata); err != nil {
				return nil, err
			}
		}
	}
}

// replayed puts back the message that held the descriptor, as it may hold the schema too.
type replayed struct {
	first  *flight.FlightData
	stream flight.DataStreamReader
}

func (r *replayed) Recv() (*flight.FlightData, error) {
	if first := r.first; first != nil {
		r.first = nil
		return first, nil
	}
	return r.stream.Recv()
}

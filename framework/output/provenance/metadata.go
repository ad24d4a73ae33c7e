package provenance

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
)

// format is the version of the result files' layout.
const format = "1"

// The keys of a result's schema metadata.
const (
	formatKey = "ppilab.format"
	runKey    = "ppilab.run"
	tablesKey = "ppilab.tables"
)

type storedTable struct {
	Name      string          `json:"name"`
	Plugin    string          `json:"plugin,omitempty"`
	Predictor string          `json:"predictor,omitempty"`
	Repeat    int             `json:"repeat,omitempty"`
	Rows      json.RawMessage `json:"rows"`
}

// Metadata returns the schema metadata of a result.
func Metadata(run Run, records []predict.Record) (map[string]string, error) {
	tables := make([]storedTable, len(records))
	for i, record := range records {
		var rows bytes.Buffer
		if err := output.WriteJSON(&rows, record.Table); err != nil {
			return nil, err
		}
		tables[i] = storedTable{record.Name, record.Plugin, record.Predictor, record.Repeat, rows.Bytes()}
	}
	runText, err := json.Marshal(run)
	if err != nil {
		return nil, err
	}
	tablesText, err := json.Marshal(tables)
	return map[string]string{formatKey: format, runKey: string(runText), tablesKey: string(tablesText)}, err
}

// OfFile returns the run that a file records, or the zero Run. Only ppilab's Arrow
// and Parquet results record one, and a pipe cannot be read again to see.
func OfFile(ctx context.Context, path string) (run Run, err error) {
	if info, err := os.Stat(path); path == source.Stdin || err != nil || !info.Mode().IsRegular() {
		return run, nil
	}
	src, err := source.Open(ctx, path)
	if err != nil {
		return run, err
	}
	defer src.Close()
	if src.Kind != source.Columnar {
		return run, nil
	}
	whole, err := src.Whole()
	if err != nil {
		return run, err
	}
	content, err := io.ReadAll(whole)
	if err != nil {
		return run, err
	}
	_, metadata, err := arrowio.Read(content)
	if err != nil {
		return run, err
	}
	return OfMetadata(metadata)
}

// OfMetadata returns the run that [Metadata] recorded, or the zero Run.
func OfMetadata(metadata map[string]string) (run Run, err error) {
	if text, recorded := metadata[runKey]; recorded {
		err = json.Unmarshal([]byte(text), &run)
	}
	return run, err
}

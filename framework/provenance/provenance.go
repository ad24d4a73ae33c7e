// Package provenance is what a result file carries so that it can be repeated.
package provenance

import (
	"bytes"
	"encoding/json"

	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
)

// Version is ppilab's version.
const Version = "0.1.0"

// Format is the version of the result files' layout.
const Format = "1"

// The keys of a result's schema metadata.
const (
	FormatKey = "ppilab.format"
	RunKey    = "ppilab.run"
	TablesKey = "ppilab.tables"
)

// A Run is how a result came about.
type Run struct {
	Version string `json:"version"`
	Command string `json:"command"`
	Seed    uint64 `json:"seed"`
	// Options holds the value of every flag that can change the result.
	Options map[string]string `json:"options"`
	Methods []*catalog.Spec   `json:"methods"`
	Inputs  []Input           `json:"inputs"`
}

// An Input is a file that was read.
type Input struct {
	Role   string `json:"role"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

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
	return map[string]string{FormatKey: Format, RunKey: string(runText), TablesKey: string(tablesText)}, err
}

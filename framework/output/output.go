// Package output writes result tables in the format that a file's ending asks
// for, whole or not at all.
package output

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/gzip"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
)

// Content is what a table is about, which decides the formats that can hold it.
type Content int

// The contents that have formats of their own.
const (
	AnyTable Content = iota
	Complexes
	Embedding
	Links
)

type format struct {
	write func(io.Writer, Result) error
	only  []Content // nil for a format that holds any table
}

func plain(write func(io.Writer, interfaces.Table) error) func(io.Writer, Result) error {
	return func(w io.Writer, r Result) error { return write(w, r.Table) }
}

func withMetadata(write func(io.Writer, interfaces.Table, map[string]string) error) func(io.Writer, Result) error {
	return func(w io.Writer, r Result) error { return write(w, r.Table, r.Metadata) }
}

var formats = map[string]format{
	".arrow":   {write: withMetadata(arrowio.WriteArrow)},
	".parquet": {write: withMetadata(arrowio.WriteParquet)},
	".tsv":     {write: plain(WriteTSV)},
	".csv":     {write: plain(writeCSV)},
	".json":    {write: plain(WriteJSON)},
	".xlsx":    {write: writeWorkbook},
	".graphml": {write: writeGraphML, only: []Content{Links, Complexes}},
	".cx2":     {write: writeCX2, only: []Content{Links, Complexes}},
	".gmt":     {write: plain(writeGMT), only: []Content{Complexes}},
	".emb":     {write: plain(writeWord2Vec), only: []Content{Embedding}},
}

func ending(path string) (ending string, gzipped bool) {
	path, gzipped = strings.CutSuffix(strings.ToLower(path), ".gz")
	return filepath.Ext(path), gzipped
}

// IsGraph reports whether the path's format holds a network.
func IsGraph(path string) bool {
	ending, _ := ending(path)
	return slices.Contains(formats[ending].only, Links)
}

// CheckEnding refuses a path whose ending names no format that can hold the content.
func CheckEnding(path string, content Content) error {
	endings := slices.DeleteFunc(slices.Sorted(maps.Keys(formats)), func(ending string) bool {
		return formats[ending].only != nil && !slices.Contains(formats[ending].only, content)
	})
	if ending, _ := ending(path); !slices.Contains(endings, ending) {
		return interfaces.Invalidf("%s: the ending picks the format, and must be one of %s", path, strings.Join(endings, ", "))
	}
	return nil
}

// CheckPlace refuses a path that is one of the inputs, or where no file can be made.
func CheckPlace(path string, inputs []string) error {
	if target, err := os.Stat(path); err == nil {
		if !target.Mode().IsRegular() {
			return interfaces.Invalidf("%s is not an ordinary file; choose another name for the output", path)
		}
		for _, input := range inputs {
			if source, err := statInput(input); err == nil && os.SameFile(source, target) {
				return interfaces.Invalidf("%s is also an input, and would be lost; choose another name for the output", path)
			}
		}
	}
	probe, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if cause := new(*fs.PathError); errors.As(err, cause) {
		return interfaces.Invalidf("%s cannot be written: %w; choose a folder that exists and is yours", path, (*cause).Err)
	} else if err != nil {
		return err
	}
	return probe.Cleanup()
}

func statInput(path string) (fs.FileInfo, error) {
	if path == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// Write replaces the file with the table. Arrow and Parquet keep the metadata.
// The path has passed [CheckEnding].
func Write(path string, table interfaces.Table, metadata map[string]string) error {
	return Result{Table: table, Metadata: metadata}.Write(path)
}

// Write replaces the file with the result. The path has passed [CheckEnding].
func (r Result) Write(path string) error {
	ending, gzipped := ending(path)
	return WriteFile(path, func(w io.Writer) error {
		if !gzipped {
			return formats[ending].write(w, r)
		}
		zipper := gzip.NewWriter(w)
		return errors.Join(formats[ending].write(zipper, r), zipper.Close())
	})
}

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
)

type format struct {
	write func(w io.Writer, table interfaces.Table, metadata map[string]string) error
	only  Content
}

func plain(write func(io.Writer, interfaces.Table) error) func(io.Writer, interfaces.Table, map[string]string) error {
	return func(w io.Writer, table interfaces.Table, _ map[string]string) error { return write(w, table) }
}

var formats = map[string]format{
	".arrow":   {write: arrowio.WriteArrow},
	".parquet": {write: arrowio.WriteParquet},
	".tsv":     {write: plain(WriteTSV)},
	".csv":     {write: plain(writeCSV)},
	".json":    {write: plain(WriteJSON)},
	".gmt":     {write: plain(writeGMT), only: Complexes},
	".emb":     {write: plain(writeWord2Vec), only: Embedding},
}

func ending(path string) (ending string, gzipped bool) {
	path, gzipped = strings.CutSuffix(strings.ToLower(path), ".gz")
	return filepath.Ext(path), gzipped
}

// Check refuses, before any work is done, a path that [Write] could not or must
// not write to.
func Check(path string, content Content, inputs []string) error {
	endings := slices.DeleteFunc(slices.Sorted(maps.Keys(formats)), func(ending string) bool {
		return formats[ending].only != AnyTable && formats[ending].only != content
	})
	if ending, _ := ending(path); !slices.Contains(endings, ending) {
		return interfaces.Invalidf("%s: the ending picks the format, and must be one of %s", path, strings.Join(endings, ", "))
	}
	return CheckPlace(path, inputs)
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
// The path has passed [Check].
func Write(path string, table interfaces.Table, metadata map[string]string) error {
	ending, gzipped := ending(path)
	return WriteFile(path, func(w io.Writer) error {
		if !gzipped {
			return formats[ending].write(w, table, metadata)
		}
		zipper := gzip.NewWriter(w)
		return errors.Join(formats[ending].write(zipper, table, metadata), zipper.Close())
	})
}

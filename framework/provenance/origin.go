package provenance

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/catalog"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/interfaces"
)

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
	if text, recorded := metadata[RunKey]; recorded {
		err = json.Unmarshal([]byte(text), &run)
	}
	return run, err
}

// Read reports whether any of the run's methods read the input.
func (r Run) Read(in interfaces.Input) bool { return catalog.AnyReads(r.Methods, in) }

// Shares reports whether two runs were given the same file in a role.
func (r Run) Shares(role string, other Run) bool {
	return slices.ContainsFunc(r.Inputs, func(mine Input) bool {
		return mine.Role == role && slices.ContainsFunc(other.Inputs, func(theirs Input) bool {
			return theirs.Role == role && theirs.SHA256 == mine.SHA256
		})
	})
}

package enrich

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/provenance"
	"github.com/ppilab/ppilab/interfaces"
)

// An Origin says whether complexes were predicted with GO. If they were, their
// enrichment is circular: it is no evidence for them.
type Origin int

// The origins.
const (
	Unknown Origin = iota
	WithoutGO
	WithGO
)

// OriginOfRun returns the origin of a run's result.
func OriginOfRun(run provenance.Run) Origin {
	if len(run.Methods) == 0 {
		return Unknown // it was converted, not predicted
	}
	isGO := func(in provenance.Input) bool { return in.Role == string(interfaces.GO) }
	if run.Read(interfaces.GO) && slices.ContainsFunc(run.Inputs, isGO) {
		return WithGO
	}
	return WithoutGO
}

// OriginOfFile returns what a file of complexes records of its origin. Only
// ppilab's Arrow and Parquet results do, and a pipe cannot be read again to see.
func OriginOfFile(ctx context.Context, path string) (Origin, error) {
	if info, err := os.Stat(path); path == source.Stdin || err != nil || !info.Mode().IsRegular() {
		return Unknown, nil
	}
	src, err := source.Open(ctx, path)
	if err != nil {
		return Unknown, err
	}
	defer src.Close()
	if src.Kind != source.Columnar {
		return Unknown, nil
	}
	whole, err := src.Whole()
	if err != nil {
		return Unknown, err
	}
	content, err := io.ReadAll(whole)
	if err != nil {
		return Unknown, err
	}
	_, metadata, err := arrowio.Read(content)
	run, _ := provenance.Parse(metadata)
	return OriginOfRun(run), err
}

package enrich

import (
	"github.com/ppilab/ppilab/framework/output/provenance"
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
		return Unknown // it was converted, or records nothing
	}
	if run.Read(interfaces.GO) {
		return WithGO
	}
	return WithoutGO
}

// Package provenance is what a result file carries so that it can be repeated.
package provenance

import (
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Version is ppilab's version.
const Version = "0.2.0"

// A Run is how a result came about.
type Run struct {
	Version string `json:"version"`
	Command string `json:"command"`
	Seed    uint64 `json:"seed"`
	// Options holds the value of every flag that can change the result.
	Options map[string]string `json:"options"`
	Methods []*catalog.Spec   `json:"methods"`
	Inputs  []input.File      `json:"inputs"`
}

// Read reports whether any of the run's methods read the input.
func (r Run) Read(in interfaces.Input) bool { return catalog.AnyReads(r.Methods, in) }

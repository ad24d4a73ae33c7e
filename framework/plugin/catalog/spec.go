package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A Spec is a plugin with every parameter and part resolved.
type Spec struct {
	Name     string             `json:"name"` // as the user calls it, which may be a preset
	Plugin   string             `json:"plugin"`
	Kind     interfaces.Kind    `json:"kind"`
	Version  string             `json:"version"`
	Citation string             `json:"citation,omitempty"`
	Predicts interfaces.Task    `json:"predicts,omitempty"`
	Params   map[string]string  `json:"params,omitempty"`
	Parts    map[string][]*Spec `json:"parts,omitempty"`
	Reads    []interfaces.Input `json:"reads,omitempty"` // what it or its parts read of the data given
	// IgnoresNetwork and Abilities are what the plugin itself declares.
	IgnoresNetwork bool                 `json:"ignores_network,omitempty"`
	Abilities      []interfaces.Ability `json:"abilities,omitempty"`
	Origin
}

// An Origin says where a plugin is served.
type Origin struct {
	Socket string `json:"socket,omitempty"`
	// Digest identifies the plugin's code. Without one, nothing is cached on disk.
	Digest string `json:"digest,omitempty"`
	// Software gives the version of an outside plugin's interpreter, and of each library that it imports.
	Software map[string]string `json:"software,omitempty"`
}

// All returns the spec and every part below it, in a fixed order.
func (s *Spec) All() []*Spec {
	all := []*Spec{s}
	for _, param := range slices.Sorted(maps.Keys(s.Parts)) {
		for _, part := range s.Parts[param] {
			all = append(all, part.All()...)
		}
	}
	return all
}

// Task returns what the spec can predict, or "" for an embedder or classifier.
func (s *Spec) Task() interfaces.Task {
	if s.Kind == interfaces.KindKernel {
		return interfaces.Links
	}
	return s.Predicts
}

// Supervised reports whether it or a part learns from known complexes.
func (s *Spec) Supervised() bool { return slices.Contains(s.Reads, interfaces.Known) }

// ReadsNetwork reports whether it or a part reads the network, or what that was made from.
func (s *Spec) ReadsNetwork() bool {
	return slices.ContainsFunc(s.Reads, interfaces.Input.OfNetwork) || slices.ContainsFunc(s.All(), func(part *Spec) bool {
		return !part.IgnoresNetwork && part.Kind != interfaces.KindClassifier
	})
}

// Shown returns what of the data the plugin is given.
func (s *Spec) Shown(data *interfaces.Dataset) *interfaces.Dataset {
	shown := data.Only(s.Reads)
	if !s.ReadsNetwork() {
		shown.Network = interfaces.NewSparse(len(data.Proteins), nil)
	}
	return shown
}

// Repeatable reports whether all of its code is identified by a digest.
func (s *Spec) Repeatable() bool {
	return !slices.ContainsFunc(s.All(), func(part *Spec) bool { return part.Digest == "" })
}

// Key identifies what the spec computes: its code, parameters and parts, but
// neither its name nor its socket.
func (s *Spec) Key() string {
	parts := map[string][]string{}
	for param, specs := range s.Parts {
		for _, part := range specs {
			parts[param] = append(parts[param], part.Key())
		}
	}
	// fmt prints maps in the order of their keys.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q %q", s.Plugin, s.Version, s.Digest, s.Params, parts, s.Reads))
	return hex.EncodeToString(sum[:])
}

// Portable returns a copy without sockets, for storing with a result.
func (s *Spec) Portable() *Spec {
	portable := *s
	portable.Socket, portable.Parts = "", map[string][]*Spec{}
	for param, specs := range s.Parts {
		portable.Parts[param] = []*Spec{}
		for _, part := range specs {
			portable.Parts[param] = append(portable.Parts[param], part.Portable())
		}
	}
	return &portable
}

// AnyReads reports whether one of the specs reads the input.
func AnyReads(specs []*Spec, in interfaces.Input) bool {
	return slices.ContainsFunc(specs, func(s *Spec) bool { return slices.Contains(s.Reads, in) })
}

package rank

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Omitted are the pairs that a ranking leaves out: the known ones, and all those of some proteins.
type Omitted struct {
	Known    *interfaces.Sparse
	Proteins []int32 // sorted
}

// Has reports whether the pair is left out.
func (o Omitted) Has(a, b int32) bool { return o.HasProtein(a) || o.HasProtein(b) || o.Known.Has(a, b) }

// HasProtein reports whether all of the protein's pairs are left out.
func (o Omitted) HasProtein(protein int32) bool {
	_, found := slices.BinarySearch(o.Proteins, protein)
	return found
}

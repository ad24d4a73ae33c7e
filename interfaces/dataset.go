package interfaces

import (
	"maps"
	"slices"
)

// A Dataset is all that a method may see. Test data is never part of it.
// Datasets share their storage, so nobody changes one.
type Dataset struct {
	// Proteins are sorted and distinct. Everything else refers to a protein by
	// its position here.
	Proteins []string
	// Network holds the training interactions. It is symmetric, has no diagonal,
	// and its weights are positive: 1 where the file gave none. It may be
	// disconnected, and a protein may have no partner.
	Network *Sparse
	// Complexes are the training complexes.
	Complexes []Complex

	// The other inputs, by their [Shape].
	Terms   map[Input]*TermSets
	Vectors map[Input]*Vectors
	Pairs   map[Input]*Sparse
	Tables  map[Input]*PairTable
	// Sequences are in upper case, and empty for a protein without one.
	Sequences map[Input][]string
}

// A Complex is a set of proteins.
type Complex struct {
	Name    string
	Members []int32 // sorted and distinct
	Score   float64
}

// A Term is something that proteins are annotated with: a GO term or a domain.
type Term struct {
	ID     string `json:"id"`
	Name   string `json:"name,omitempty"`
	Aspect string `json:"aspect,omitempty"` // in GO: P, F or C
}

// TermSets gives each protein a sorted set of positions in Terms.
type TermSets struct {
	Terms []Term
	// Direct holds what each protein was annotated with.
	Direct [][]int32
	// Propagated adds those terms' ancestors. Without an ontology it is Direct.
	Propagated [][]int32
}

// Has reports whether the dataset holds the input.
func (d *Dataset) Has(in Input) bool {
	if in == Known {
		return len(d.Complexes) > 0
	}
	return d.Terms[in] != nil || d.Vectors[in] != nil || d.Pairs[in] != nil || d.Tables[in] != nil || d.Sequences[in] != nil
}

// Inputs returns the inputs that the dataset holds.
func (d *Dataset) Inputs() []Input {
	named := slices.Concat([]Input{Known}, keys(d.Terms), keys(d.Vectors), keys(d.Pairs), keys(d.Tables), keys(d.Sequences))
	return SortInputs(slices.DeleteFunc(named, func(in Input) bool { return !d.Has(in) }))
}

func keys[T any](inputs map[Input]T) []Input {
	return slices.Collect(maps.Keys(inputs))
}

// Index returns the position of the named protein.
func (d *Dataset) Index(protein string) (int32, bool) {
	i, found := slices.BinarySearch(d.Proteins, protein)
	return int32(i), found
}

// Names returns the names of the proteins at the given positions.
func (d *Dataset) Names(proteins []int32) []string {
	names := make([]string, len(proteins))
	for i, p := range proteins {
		names[i] = d.Proteins[p]
	}
	return names
}

// PairColumns returns the columns protein_a and protein_b, with the names of each pair's proteins.
func (d *Dataset) PairColumns(pairs []Pair) Table {
	return Table{
		ColumnOf("protein_a", pairs, func(p Pair) string { return d.Proteins[p.A] }),
		ColumnOf("protein_b", pairs, func(p Pair) string { return d.Proteins[p.B] }),
	}
}

// WithNetwork returns the same dataset on another network of the same proteins.
// An interaction that it lacks also leaves every input that is [InputKind.OfNetwork].
func (d *Dataset) WithNetwork(network *Sparse) *Dataset {
	changed := *d
	changed.Network, changed.Tables = network, maps.Clone(d.Tables)
	for in, table := range d.Tables {
		if in.OfNetwork() {
			changed.Tables[in] = table.Filter(func(row int) bool {
				pair := table.Pairs[row]
				return network.Has(pair.A, pair.B) || !d.Network.Has(pair.A, pair.B)
			})
		}
	}
	return &changed
}

// WithComplexes returns the same dataset with other training complexes.
func (d *Dataset) WithComplexes(complexes []Complex) *Dataset {
	changed := *d
	changed.Complexes = complexes
	return &changed
}

// Only returns the proteins, the network and those of the inputs that d holds.
func (d *Dataset) Only(inputs []Input) *Dataset {
	kept := &Dataset{
		Proteins:  d.Proteins,
		Network:   d.Network,
		Terms:     only(d.Terms, inputs),
		Vectors:   only(d.Vectors, inputs),
		Pairs:     only(d.Pairs, inputs),
		Tables:    only(d.Tables, inputs),
		Sequences: only(d.Sequences, inputs),
	}
	if slices.Contains(inputs, Known) {
		kept.Complexes = d.Complexes
	}
	return kept
}

func only[T any](tables map[Input]T, inputs []Input) map[Input]T {
	kept := maps.Clone(tables)
	maps.DeleteFunc(kept, func(in Input, _ T) bool { return !slices.Contains(inputs, in) })
	return kept
}

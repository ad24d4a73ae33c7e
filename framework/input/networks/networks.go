// Package networks reads interaction networks: plain edge lists, the databases'
// tables that formats.go describes, SIF, GraphML and CX.
//
// Whatever the format, what comes out is the physical interactions between the
// proteins of one species, with isoforms folded and each pair once.
package networks

import (
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Some of the formats.
const (
	Plain   = "edges"
	STRING  = "string"
	SIF     = "sif"
	GraphML = "graphml"
	CX      = "cx"
	// AdjacencyList has a protein and all its partners on each line.
	AdjacencyList = "adjlist"
)

// NoWeight is the [Options.WeightColumn] that ignores a file's scores.
const NoWeight = "none"

// Formats returns the names of all formats.
func Formats() []string {
	return slices.Concat([]string{Plain}, table.Names(formats), []string{SIF, AdjacencyList, GraphML, CX})
}

// Options choose a file's columns and rows. The zero value takes the defaults.
type Options struct {
	// Format overrides recognition, if it is one of [Formats].
	Format string
	// Columns, WeightColumn and FDRColumn choose columns by heading or number.
	Columns                 []string
	WeightColumn, FDRColumn string

	Taxon    string
	MinScore float64
	MaxFDR   *float64
	// Channels are the kinds of STRING's evidence to combine.
	Channels []string

	// SmallerIsBetter says that the weights are p-values, distances or the like.
	SmallerIsBetter bool
	// KeepNegatives fills [Network.Negatives], where such rows are otherwise dropped.
	KeepNegatives bool

	// RefuseCurated refuses STRING's combined score unless Channels ask for it.
	RefuseCurated bool
	// Lenient skips the filters for which the file has no column.
	Lenient bool
	// Precedent, if set, chooses the columns of a plain table where it fits.
	Precedent *Precedent
}

// A Network is what a file held.
type Network struct {
	// Proteins are sorted and distinct.
	Proteins []string
	// Graph's weights are positive, and larger is better. They are the Scores, or
	// their quantiles if some are not positive or [Options.SmallerIsBetter] is set.
	Graph *interfaces.Sparse
	// Scores are the file's own numbers, laid out as Graph.Value.
	Scores []float64
	// OrderKnown says that the format, the heading or the user has said which way the scores run.
	OrderKnown bool
	// Baits has a row for each observed bait (A) and prey (B), and Studies one for
	// each interaction and publication. Each is nil if the file does not say, and
	// in a curated collection may cover only some of the interactions.
	Baits, Studies *interfaces.PairTable
	// Negatives are the distinct pairs, sorted and with A < B, that a label marks
	// as no interaction. Their proteins are among the Proteins.
	Negatives []interfaces.Pair
	// Others holds the further names that the file gives to a protein.
	Others map[string][]string
	// Taxon is the proteins' species, if the file says.
	Taxon string
	Tally *tally.Sheet

	isCurated bool // its pairs rest on STRING's combined score
}

// Read reads a network from a table. It may turn out to have no interactions.
func Read(r *table.Reader, o Options) (*Network, error) {
	if own := r.Source.Choices.Columns; len(own) > 0 {
		o.Columns = own
	}
	if o.Format == "" && IsAdjacencyList(r) {
		o.Format = AdjacencyList
	}
	if o.Format == SIF {
		return readSIF(r, o)
	}
	if o.Format != Plain && o.Format != AdjacencyList {
		switch f, found, err := table.Choose(r, formats, o.Format); {
		case err == nil && found:
			return f.read(r, o)
		case err != nil && (o.Format != "" || len(o.Columns) == 0): // --columns makes sense of moved columns
			return nil, err
		}
	}
	if err := r.Plain(o.Columns...); err != nil {
		return nil, err
	}
	if o.Precedent != nil {
		o.followPrecedent(r)
	}
	if o.Format == AdjacencyList {
		return readAdjacencyList(r, o)
	}
	if o.Format != Plain && len(o.Columns) == 0 && LooksLikeSIF(r) {
		return readSIF(r, o)
	}
	return readPlain(r, o)
}

// Matches reports whether the table is in one of the databases' formats.
func Matches(r *table.Reader) bool {
	_, found, _ := table.Choose(r, formats, "")
	return found
}

// Table returns the interactions as ppilab writes a network.
func (n *Network) Table() interfaces.Table {
	heading := "weight"
	if n.isCurated {
		heading = combinedScore
	}
	return PairTable(n.Proteins, &interfaces.Sparse{Start: n.Graph.Start, Index: n.Graph.Index, Value: n.Scores}, heading)
}

// PairTable lists a matrix's pairs by name, with their values under the heading.
func PairTable(proteins []string, pairs *interfaces.Sparse, heading string) interfaces.Table {
	n := pairs.EdgeCount()
	a, b, values := make([]string, 0, n), make([]string, 0, n), make([]float64, 0, n)
	for edge := range pairs.Edges() {
		a, b, values = append(a, proteins[edge.A]), append(b, proteins[edge.B]), append(values, edge.Weight)
	}
	return interfaces.Table{{Name: "protein_a", Values: a}, {Name: "protein_b", Values: b}, {Name: heading, Values: values}}
}

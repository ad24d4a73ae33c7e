// Package complexes reads sets of proteins: one a line, GMT, tables with a
// column of members, and the databases' tables that formats.go describes.
package complexes

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// The formats that are no database's.
const (
	Lines       = "lines"       // one complex a line
	Columns     = "columns"     // one complex a column, under its name
	Lists       = "complexes"   // a table with a complex and its members in each row
	Memberships = "memberships" // a table with a complex and one member in each row
)

// Formats returns the names of all formats.
func Formats() []string {
	return append([]string{Lines, Columns, Lists, Memberships, table.GMT}, table.Names(formats)...)
}

// A Complex is a set of proteins as a file names them.
type Complex struct {
	Name    string
	Members []string // sorted and distinct
	Score   float64
	Line    int // where the file has it
}

// Options say how to read a file. The zero value takes the defaults.
type Options struct {
	// Format overrides recognition, if it is one of [Formats].
	Format string
	// Taxon is the species to take from a file that mixes several.
	Taxon string
	// Knows tells the network's names. Of a file's ways to name its members,
	// the one that it knows best is read.
	Knows func(name string) bool
}

// Read returns the file's complexes in its order.
func Read(r *table.Reader, o Options) ([]Complex, error) {
	if o.Knows == nil {
		o.Knows = func(string) bool { return false }
	}
	read := readPlain
	switch {
	case len(r.Source.Choices.Columns) > 0 || o.Format == Lists || o.Format == Memberships:
	case o.Format == Lines:
		read = readLines
	case o.Format == Columns:
		read = readColumns
	case o.Format == table.GMT:
		read = readGMT
	default:
		switch f, found, err := table.Choose(r, formats, o.Format); {
		case err != nil:
			return nil, err
		case found:
			read = f.read
		case IsGMT(r):
			read = readGMT
		}
	}
	complexes, err := read(r, o)
	if err != nil {
		return nil, err
	}
	return tidy(r, complexes)
}

// Matches reports whether the table is in one of the formats with a layout.
func Matches(r *table.Reader) bool {
	_, found, _ := table.Choose(r, formats, "")
	return found
}

// IsGMT reports whether the rows are named sets, and no table with headings.
func IsGMT(r *table.Reader) bool {
	return r.LooksLikeGMT() && (r.Source.Ending() == ".gmt" || r.Plain() != nil || !HasHeadings(r))
}

// tidy folds isoforms, and drops what is no protein.
func tidy(r *table.Reader, complexes []Complex) ([]Complex, error) {
	for i := range complexes {
		c := &complexes[i]
		c.Name = strings.ToValidUTF8(c.Name, "\ufffd")
		c.Members = slices.DeleteFunc(c.Members, func(member string) bool {
			if names.IsContaminant(member) {
				r.Tally.Drop("contaminants and decoys", 1)
			}
			return names.IsPlaceholder(member) || names.IsContaminant(member)
		})
		for m, member := range c.Members {
			name, err := names.Clean(member)
			if err != nil {
				return nil, r.Invalidf("complex %d: %w", i+1, err)
			}
			c.Members[m] = table.WithoutPointZero(names.Fold(name))
		}
		slices.Sort(c.Members)
		c.Members = slices.Compact(c.Members)
	}
	complexes = tally.DropFunc(r.Tally, "complexes without a protein", complexes, func(c Complex) bool { return len(c.Members) == 0 })
	if len(complexes) == 0 {
		return nil, r.Invalidf("no complexes")
	}
	return complexes, nil
}

// Table returns the complexes as ppilab writes them.
func Table(complexes []Complex) interfaces.Table {
	n := len(complexes)
	titles, scores, sizes, members := make([]string, n), make([]float64, n), make([]int64, n), make([][]string, n)
	for i, c := range complexes {
		titles[i], scores[i], sizes[i], members[i] = nameOr(c.Name, i), c.Score, int64(len(c.Members)), c.Members
	}
	return interfaces.Table{
		{Name: "complex", Values: titles}, {Name: "score", Values: scores}, {Name: "size", Values: sizes}, {Name: "members", Values: members},
	}
}

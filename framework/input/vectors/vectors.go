// Package vectors reads a row of numbers for each protein: an expression
// matrix, or embeddings as a table, word2vec text, Arrow or .npz.
package vectors

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// The formats.
const (
	Matrix   = "matrix"
	Word2Vec = "word2vec"
	NPZ      = "npz"
)

// Formats returns the names of all formats.
func Formats() []string { return []string{Matrix, Word2Vec, NPZ} }

// Options say how to read a file.
type Options struct {
	// Format overrides recognition, if it is one of [Formats].
	Format string
	// Gaps allows missing values, which become NaN.
	Gaps bool
	// Keep, if set, picks the rows to hold in memory.
	Keep func(name string) bool
}

// Named are the rows of a file, in its order. A name may repeat.
type Named struct {
	Names []string
	Rows  [][]float32
	Dim   int
	Tally *tally.Sheet

	options Options
}

// Read reads a file of vectors.
func Read(src *source.Source, o Options) (*Named, error) {
	if src.Kind == source.NumPy {
		return readNPZ(src, o)
	}
	r, err := table.Open(src)
	if err != nil {
		return nil, err
	}
	return ReadTable(r, o)
}

// wants reports whether to read the named row.
func (n *Named) wants(name string) bool { return n.options.Keep == nil || n.options.Keep(name) }

// add checks a row and takes it over.
func (n *Named) add(name string, row []float32) error {
	if n.Dim == 0 {
		n.Dim = len(row)
	}
	if len(row) != n.Dim || len(row) == 0 {
		return fmt.Errorf("%s has %d values where the others have %d", tally.Quote(name), len(row), n.Dim)
	}
	for d, value := range row {
		if math.IsInf(float64(value), 0) {
			return fmt.Errorf("value %d of %s is infinite, or too large for single precision", d+1, tally.Quote(name))
		}
		if table.IsGap(value) && !n.options.Gaps {
			return fmt.Errorf("value %d of %s is missing or NaN; leave out a protein that has no vector", d+1, tally.Quote(name))
		}
	}
	n.Names, n.Rows = append(n.Names, strings.Clone(name)), append(n.Rows, row)
	return nil
}

// Table lists the rows as ppilab writes an embedding.
func (n *Named) Table() interfaces.Table {
	vectors := &interfaces.Vectors{Rows: len(n.Rows), Dim: n.Dim, Data: slices.Concat(n.Rows...)}
	return interfaces.Table{{Name: "protein", Values: n.Names}, {Name: "vector", Values: vectors}}
}

// byProtein returns, for each protein, the rows whose names meet it best: its
// own name's rather than an isoform's.
func (n *Named) byProtein(proteins int, join *names.Join) [][]int {
	rows, best := make([][]int, proteins), make([]int, proteins)
	for row, name := range n.Names {
		rank := 2 * int(join.Match(name))
		if names.IsIsoform(name) {
			rank++
		}
		for _, protein := range join.All(name) {
			switch {
			case rows[protein] == nil || rank < best[protein]:
				n.Tally.Drop("rows for a protein that has a better-named one", len(rows[protein]))
				rows[protein], best[protein] = []int{row}, rank
			case rank == best[protein]:
				rows[protein] = append(rows[protein], row)
			default:
				n.Tally.Drop("rows for a protein that has a better-named one", 1)
			}
		}
	}
	return rows
}

func (n *Named) allMissing(proteins int) *interfaces.Vectors {
	vectors := interfaces.NewVectors(proteins, n.Dim)
	vectors.Missing = slices.Repeat([]bool{true}, proteins)
	return vectors
}

// Embedding returns each protein's vector. One name with two different vectors
// is an error, and a protein that several names meet equally gets none.
func (n *Named) Embedding(proteins int, join *names.Join) (*interfaces.Vectors, error) {
	vectors := n.allMissing(proteins)
	for protein, rows := range n.byProtein(proteins, join) {
		if len(rows) == 0 {
			continue
		}
		first := rows[0]
		differing := slices.IndexFunc(rows, func(row int) bool { return !slices.Equal(n.Rows[row], n.Rows[first]) })
		switch {
		case differing < 0:
			n.Tally.Drop("repeated rows", len(rows)-1)
			copy(vectors.Row(protein), n.Rows[first])
			vectors.Missing[protein] = false
		case n.Names[rows[differing]] == n.Names[first]:
			return nil, fmt.Errorf("%s has two different vectors; keep one", tally.Quote(n.Names[first]))
		default:
			n.Tally.Drop("rows that compete for one protein", len(rows))
		}
	}
	return vectors, nil
}

// Expression returns each protein's profile, the mean of its rows. A profile
// that never varies correlates with nothing, so it counts as missing.
func (n *Named) Expression(proteins int, join *names.Join) *interfaces.Vectors {
	vectors := n.allMissing(proteins)
	var repeated, constant []string
	for protein, rows := range n.byProtein(proteins, join) {
		if len(rows) == 0 {
			continue
		}
		if len(rows) > 1 {
			repeated = append(repeated, n.Names[rows[0]])
		}
		if profile := n.mean(rows); varies(profile) {
			copy(vectors.Row(protein), profile)
			vectors.Missing[protein] = false
		} else {
			constant = append(constant, n.Names[rows[0]])
		}
	}
	n.Tally.RemarkOn("took the mean for genes with several rows", repeated)
	if n.Tally.Drop("constant or empty profiles", len(constant)); len(constant) > 0 {
		n.Tally.Remarkf("constant or empty, so taken as unmeasured: %s", tally.Examples(constant))
	}
	return vectors
}

func (n *Named) mean(rows []int) []float32 {
	mean := make([]float32, n.Dim)
	for d := range mean {
		sum, count := 0.0, 0.0
		for _, row := range rows {
			if value := n.Rows[row][d]; !table.IsGap(value) {
				sum, count = sum+float64(value), count+1
			}
		}
		mean[d] = float32(sum / count) // NaN where every row has a gap
	}
	return mean
}

func varies(profile []float32) bool {
	first := slices.IndexFunc(profile, func(value float32) bool { return !table.IsGap(value) })
	return first >= 0 && slices.ContainsFunc(profile, func(value float32) bool { return !table.IsGap(value) && value != profile[first] })
}

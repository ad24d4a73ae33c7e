package names

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// None is the number that a [Roster] gives to a cell which names no protein.
const None = -1

// A Roster numbers the proteins that a table from mass spectrometry names. A protein
// group goes by its first member, and an isoform by its protein. The zero value is empty.
type Roster struct {
	// Proteins are distinct, in the order of their first rows.
	Proteins []string
	// Others holds a protein's further names: its group's other members, and its gene's.
	Others map[string][]string
	// Genes holds a protein's gene name, where the table gives just one.
	Genes map[string]string

	cells            map[string]int32
	groups, isoforms int
}

// Number returns the protein that a cell names. If there is none, it counts the
// row as dropped and returns [None].
func (r *Roster) Number(cell string, sheet *tally.Sheet) (int32, error) {
	if n, known := r.cells[cell]; known {
		return n, nil
	}
	members := Group(cell)
	if members == nil {
		members = []string{table.WithoutPointZero(strings.TrimSuffix(cell, ";"))}
	}
	if IsPlaceholder(members[0]) {
		sheet.Drop("rows without a name", 1)
		return None, nil
	}
	leading, err := Clean(members[0])
	if err != nil {
		return None, err
	}
	if IsContaminant(leading) {
		sheet.Drop("contaminants and decoys", 1)
		return None, nil
	}
	name := Fold(leading)
	if name != leading {
		r.isoforms++
	}
	n, known := r.cells[name]
	if !known {
		if len(r.Proteins) == MaxProteins {
			return None, ErrTooMany
		}
		if r.cells == nil {
			r.cells, r.Others, r.Genes = map[string]int32{}, map[string][]string{}, map[string]string{}
		}
		n = int32(len(r.Proteins))
		r.cells[name], r.Proteins = n, append(r.Proteins, name)
	}
	if r.cells[strings.Clone(cell)] = n; len(members) > 1 {
		r.groups++
		r.alsoCall(name, members[1:])
	}
	return n, nil
}

// Gene records the gene, or the genes between semicolons, of a numbered protein.
func (r *Roster) Gene(n int32, cell string) {
	name := r.Proteins[n]
	if IsPlaceholder(cell) || cell == name || r.Genes[name] != "" {
		return
	}
	genes := Group(cell)
	if genes == nil {
		genes = []string{cell}
		r.Genes[name], _ = Clean(cell)
	}
	r.alsoCall(name, genes)
}

func (r *Roster) alsoCall(name string, others []string) {
	for _, other := range others {
		if other, err := Clean(other); err == nil && other != "" && Fold(other) != name && !slices.Contains(r.Others[name], Fold(other)) {
			r.Others[name] = append(r.Others[name], Fold(other))
		}
	}
}

// Account says on the sheet what became of the names.
func (r *Roster) Account(sheet *tally.Sheet) {
	if r.groups > 0 {
		sheet.Remarkf("protein groups (%s) go by their first member", tally.Number(r.groups))
	}
	if r.isoforms > 0 {
		sheet.Remarkf("folded isoforms and chains (%s) into their proteins", tally.Number(r.isoforms))
	}
	RemarkOnDates(sheet, r.Proteins)
}

// Package abundance reads how much of each protein a mass spectrometer saw in each
// sample: a plain table, wide or long, or one that MaxQuant, DIA-NN, FragPipe or Spectronaut wrote.
package abundance

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// maxSamples is above the fractions of thirty long gradients together.
const maxSamples = 20_000

// A Table has a row for each protein and replicate.
type Table struct {
	names.Roster
	Samples []string
	// Replicates are the values of the columns that tell runs apart, or one empty text.
	Replicates []string
	Rows       []Row
}

// A Row has a value for each sample, and NaN for a gap. At least one is above 0.
type Row struct {
	Protein, Replicate int32
	Values             []float32
}

// A reading is a table in the making.
type reading struct {
	Table
	columns
	r          *table.Reader
	replicates pairtable.Labels
	samples    pairtable.Labels // of a long table
	rowOf      map[[2]int32]int // by protein and replicate
}

// Read reads a table of abundances.
func Read(r *table.Reader) (*Table, error) {
	at, err := findColumns(r)
	if err != nil {
		return nil, err
	}
	t := &reading{columns: at, r: r, rowOf: map[[2]int32]int{}}
	r.Need(at.protein, slices.Max(at.values))
	if err := r.Each(t.addRow); err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, r.Invalidf("no protein has a value above 0; %s", cmp.Or(r.Tally.Losses(), "it has no rows"))
	}
	t.Samples, t.Replicates = at.headings, t.replicates.Texts
	if at.sample != table.None {
		t.Samples = t.samples.Texts
		for i, row := range t.Rows {
			t.Rows[i].Values = withGapsUpTo(row.Values, len(t.Samples))
		}
	}
	return &t.Table, nil
}

func (t *reading) addRow() error {
	r := t.r
	for _, column := range t.marks {
		if r.Text(column) == "+" {
			r.Tally.Drop("rows that the search marks as contaminants, decoys or identified only by site", 1)
			return nil
		}
	}
	values, err := r.Numbers(t.values)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(values, func(value float32) bool { return value < 0 }):
		return r.Errorf("an abundance cannot be negative; give the values as they were measured, without logarithms or z-scores")
	case slices.Contains(values, float32(math.Inf(1))):
		return r.Errorf("a value is too large for single precision")
	case seen(values) == 0:
		r.Tally.Drop("rows without a value above 0", 1)
		return nil
	case t.sample == table.None && len(values) != len(t.headings):
		return r.Errorf("%d values where the first row has %d", len(values), len(t.headings))
	}
	protein, err := t.Number(r.Text(t.protein), r.Tally)
	if err != nil {
		return r.Errorf("%w", err)
	}
	if protein == names.None {
		return nil
	}
	t.Gene(protein, r.Text(t.gene))
	row := t.row(protein)
	if len(t.replicates.Texts)*max(len(values), len(t.samples.Texts)) > maxSamples {
		return r.Errorf("more than the limit of %s samples over all runs; check which columns are read", tally.Number(maxSamples))
	}
	if t.sample != table.None {
		return t.setSample(row, values[0])
	}
	t.keepBetter(row, values)
	return nil
}

// row returns the protein's row in the current replicate, and adds it if it is new.
func (t *reading) row(protein int32) *Row {
	cells := make([]string, len(t.replicate))
	for i, column := range t.replicate {
		cells[i] = names.Spell(t.r.Text(column))
	}
	key := [2]int32{protein, int32(t.replicates.Of(strings.Join(cells, "_")))}
	if _, known := t.rowOf[key]; !known {
		t.rowOf[key], t.Rows = len(t.Rows), append(t.Rows, Row{Protein: key[0], Replicate: key[1]})
	}
	return &t.Rows[t.rowOf[key]]
}

// keepBetter keeps, of two rows for one protein such as its isoforms', the one that is seen in more samples.
func (t *reading) keepBetter(row *Row, values []float32) {
	if row.Values != nil {
		t.r.Tally.Drop("sparser rows for a protein that has several", 1)
	}
	if cmp.Or(cmp.Compare(seen(values), seen(row.Values)), slices.Compare(values, row.Values)) > 0 {
		row.Values = values
	}
}

// setSample takes a row of a long table. DIA-NN repeats a protein's value for each of its precursors.
func (t *reading) setSample(row *Row, value float32) error {
	name, err := t.r.Required(t.sample)
	if err != nil {
		return err
	}
	sample := int(t.samples.Of(names.Spell(name)))
	row.Values = withGapsUpTo(row.Values, sample+1)
	if held := row.Values[sample]; held > 0 {
		t.r.Tally.Drop("further rows for a protein in a sample", 1)
		value = max(value, held)
	}
	row.Values[sample] = value
	return nil
}

func withGapsUpTo(values []float32, length int) []float32 {
	for len(values) < length {
		values = append(values, float32(math.NaN()))
	}
	return values
}

// seen counts the values above 0.
func seen(values []float32) (count int) {
	for _, value := range values {
		if value > 0 {
			count++
		}
	}
	return count
}

// Columns returns the table with a column for each sample, as [Read] reads it.
func (t *Table) Columns() interfaces.Table {
	all := interfaces.Table{interfaces.ColumnOf("protein", t.Rows, func(row Row) string { return t.Proteins[row.Protein] })}
	if len(t.Replicates) > 1 {
		all = append(all, interfaces.ColumnOf("replicate", t.Rows, func(row Row) string { return t.Replicates[row.Replicate] }))
	}
	taken := []string{"protein", "replicate"}
	for sample, name := range t.Samples {
		taken = append(taken, pairtable.DistinctFrom(taken, names.Spell(strings.ToValidUTF8(name, "\ufffd"))))
		all = append(all, interfaces.ColumnOf(taken[len(taken)-1], t.Rows, func(row Row) float64 { return float64(row.Values[sample]) }))
	}
	return all
}

package names

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// Headings are what a column of proteins goes by, best first.
var Headings = []string{
	"protein", "protein_id", "proteins", "gene", "gene_id", "orf", "yorf", "locus", "accession", "entry", "uniprot", "symbol",
	"gene_symbol", "gene_name", "id", "name",
}

// Column returns the column of a plain table that names proteins: one headed
// so, or else the first that is neither taken nor a count of rows.
func Column(r *table.Reader, taken ...int) int {
	for _, heading := range Headings {
		if column := r.Find(heading); column != table.None && !slices.Contains(taken, column) {
			return column
		}
	}
	for column := range r.Columns() {
		if !slices.Contains(taken, column) && !r.CountsRows(column) {
			return column
		}
	}
	return table.None
}

// PlainList is the format of a list of proteins.
const PlainList = "proteins"

// ReadList reads proteins, one a line, and returns the distinct ones in order.
// In a table, it takes the column under one of the headings before any other.
func ReadList(r *table.Reader, headings ...string) ([]string, error) {
	r.Tally.Format = PlainList
	if err := r.Plain(); err != nil {
		return nil, err
	}
	cells, err := listCells(r, headings)
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	var list []string
	err = r.Each(func() error {
		for _, cell := range cells() {
			name, err := Clean(strings.TrimRight(cell, ",; "))
			switch name = Fold(name); {
			case err != nil:
				return r.Errorf("%w", err)
			case cell == "" && r.Typed():
				_, err = r.Required(Column(r))
				return err
			case IsPlaceholder(name):
				r.Tally.Drop("rows without a name", 1)
			case listed[name]:
				r.Tally.Drop("repeated names", 1)
			case len(list) == MaxProteins:
				return r.Errorf("%w", ErrTooMany)
			default:
				listed[name], list = true, append(list, name)
			}
		}
		return nil
	})
	slices.Sort(list)
	RemarkOnDates(r.Tally, list)
	return list, err
}

// listCells returns how to get the names out of the current row of a list.
func listCells(r *table.Reader, headings []string) (func() []string, error) {
	chosen, err := r.Chosen()
	if err != nil {
		return nil, err
	}
	candidates := slices.Concat(chosen, []int{r.Find(headings...), Column(r)})
	column := candidates[max(0, slices.IndexFunc(candidates, func(column int) bool { return column != table.None }))]
	switch {
	case r.Header() == nil && len(r.Sample()) == 1 && chosen == nil: // typed on one line
		return r.Cells, nil
	case r.SpaceSeparated() && r.Columns() == 1: // a few names hold spaces
		r.Loosen()
		return func() []string { return []string{strings.Join(r.Cells(), " ")} }, nil
	case column == table.None:
		return nil, r.Lacks("protein")
	default:
		if r.Loosen(); r.Columns() > 1 {
			r.Uses("proteins", column)
		}
		return func() []string { return []string{r.Text(column)} }, nil
	}
}

// A Mapping pairs a name of the network's with one from elsewhere.
type Mapping struct{ Ours, Theirs string }

// ReadMapping reads two names a row. The column that meets the index better is
// taken for ours, and the first if they do equally well.
func ReadMapping(r *table.Reader, index *Index) ([]Mapping, error) {
	if err := r.Plain(); err != nil {
		return nil, err
	}
	columns, err := r.Chosen()
	switch {
	case err != nil:
		return nil, err
	case columns == nil && r.Find("Orthogroup") == 0 && r.Find("Species") == 1: // OrthoFinder's one species against all
		columns = []int{2, 3}
	case columns == nil && (r.CountsRows(0) || r.Find("Orthogroup") == 0 && r.Columns() > 2):
		columns = []int{1, 2}
	case columns == nil:
		columns = []int{0, 1}
	case len(columns) != 2:
		return nil, r.Ask("choose two columns of names, with %s", r.ColumnsFlag("A,B"))
	}
	if r.Columns() <= slices.Max(columns) {
		return nil, r.Invalidf("it has one column of names, and needs two")
	}
	if r.Columns() > 2 {
		r.Uses("names", columns...)
	}
	var mappings []Mapping
	lead := 0
	err = r.Each(func() error {
		ours, theirs := strings.Clone(r.Text(columns[0])), strings.Clone(r.Text(columns[1]))
		if IsPlaceholder(ours) || IsPlaceholder(theirs) {
			r.Tally.Drop("rows without two names", 1)
			return nil
		}
		mappings = append(mappings, Mapping{ours, theirs})
		ours, _, _ = strings.Cut(ours, ", ") // the first of a list
		theirs, _, _ = strings.Cut(theirs, ", ")
		if index.Knows(ours) {
			lead++
		}
		if index.Knows(theirs) {
			lead--
		}
		return nil
	})
	if lead < 0 {
		for i, m := range mappings {
			mappings[i] = Mapping{m.Theirs, m.Ours}
		}
	}
	return mappings, err
}

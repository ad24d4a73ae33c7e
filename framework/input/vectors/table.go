package vectors

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// ReadTable is [Read] for a source that is known to be a table.
func ReadTable(r *table.Reader, o Options) (*Named, error) {
	n := &Named{Tally: r.Tally, options: o}
	r.Ragged()
	count, dim, isWord2Vec := word2vecHeader(r)
	switch {
	case isWord2Vec && o.Format != Matrix && len(r.Source.Choices.Columns) == 0:
		return n, n.readWord2Vec(r, count, dim)
	case o.Format == Word2Vec:
		return nil, r.Invalidf("word2vec text starts with a line of two numbers: the count of vectors and their length")
	}
	return n, n.readMatrix(r)
}

// IsWord2Vec reports whether the table starts with its count of vectors and their length.
func IsWord2Vec(r *table.Reader) bool {
	r.Ragged()
	_, _, isWord2Vec := word2vecHeader(r)
	return isWord2Vec
}

// IsMatrix reports whether a [table.Reader.Plain] table has a name and several numbers in each row.
func IsMatrix(r *table.Reader) bool {
	columns := valueColumns(r, nameColumn(r))
	if len(columns) == 1 && r.Holds(columns[0]) == table.Lists {
		return r.Vectors(columns[0]) != nil || r.Sample().AnyIn(columns[0], func(list string) bool {
			return !slices.ContainsFunc(strings.Split(list, "|"), func(item string) bool { return !table.IsNumber(item) })
		})
	}
	// A few columns of text may say what else a gene is called, and what it does. Without headings, a second name may be a partner.
	words := r.Holding(table.Words)
	return len(columns) > 1 && nameColumn(r) != table.None && len(words) <= 1+len(columns)/2 && (!r.Unheaded() || len(words) < 2 || words[1] > columns[0])
}

func word2vecHeader(r *table.Reader) (count, dim int, ok bool) {
	sample := r.Sample()
	if r.Typed() || len(sample) < 2 || sample[0].Width() != 2 {
		return 0, 0, false
	}
	count, countErr := strconv.Atoi(sample[0].Cell(0))
	dim, dimErr := strconv.Atoi(sample[0].Cell(1))
	// GCT starts with two counts too, and goes on with a header.
	next := sample[1]
	return count, dim, countErr == nil && dimErr == nil && table.IsNumber(next.Cell(next.Width()-1)) &&
		(next.Width() > 2 && next.Width() == dim+1 || next.Width() > 3 || r.Source.Ending() == ".emb")
}

func (n *Named) readWord2Vec(r *table.Reader, count, dim int) error {
	r.Tally.Format = Word2Vec
	var columns []int
	err := r.Each(func() error {
		if r.Tally.Rows == 1 {
			return nil
		}
		if values := r.Filled() - 1; values != dim {
			return r.Errorf("%d values where the first line promises %d; a name cannot hold a space", values, dim)
		}
		for len(columns) < dim {
			columns = append(columns, len(columns)+1)
		}
		return n.readRow(r, 0, columns)
	})
	if r.Tally.Rows--; err == nil && r.Tally.Rows != count {
		return r.Invalidf("%d vectors where the first line promises %d; the file may be cut short", r.Tally.Rows, count)
	}
	return err
}

func (n *Named) readMatrix(r *table.Reader) error {
	r.Tally.Format = Matrix
	if err := r.Plain(); err != nil {
		return err
	}
	chosen, err := r.Chosen()
	if err != nil {
		return err
	}
	name := nameColumn(r)
	if len(chosen) > 0 {
		name = chosen[0]
	}
	columns := valueColumns(r, name)
	if len(chosen) > 1 {
		columns = chosen[1:]
	}
	if name == table.None || len(columns) == 0 {
		return r.Ask("it is unclear which columns hold the proteins and their values; choose with %s, where the values may be a range such as 3-",
			r.ColumnsFlag("PROTEIN,VALUES"))
	}
	r.Uses("proteins", name)
	r.Uses("values", columns...)
	if len(chosen) < 2 {
		remarkOnIgnored(r, name, columns)
	}
	r.Need(name, slices.Max(columns))
	return r.Each(func() error { return n.readRow(r, name, columns) })
}

func remarkOnIgnored(r *table.Reader, name int, columns []int) {
	var ignored []string
	headings := r.Header()
	for column := 0; r.Header() == nil && column < r.Columns(); column++ {
		headings = append(headings, r.Label(column))
	}
	for column, heading := range headings {
		if _, used := slices.BinarySearch(columns, column); !used && column != name && heading != "" {
			ignored = append(ignored, heading)
		}
	}
	r.Tally.RemarkOn("ignored columns without measurements", ignored)
}

// nameColumn is [names.Column], unless that holds measurements.
func nameColumn(r *table.Reader) int {
	column := names.Column(r)
	heading, holds := r.Heading(column), r.Holds(column)
	if holds == table.Lists || !table.NamesProteins(heading) && (holds == table.Measurements || isAnnotation(heading) && table.Key(heading) != "index") {
		for other := range r.Columns() {
			if r.Vectors(other) == nil && !r.Sample().MostIn(other, table.IsNumber) {
				return other
			}
		}
		// pandas gives no heading to an index of ids, nor to one that numbers the rows.
		if sample := r.Sample(); r.CountsRows(0) && (!sample.CountUp(0) || len(sample[0].Cell(0)) > 1) {
			return 0
		}
		return table.None
	}
	return column
}

// valueColumns returns one column of whole vectors, or all columns of numbers.
func valueColumns(r *table.Reader, name int) []int {
	sample := r.Sample()
	var columns []int
	for column := range r.Columns() {
		switch {
		case column == name || r.CountsRows(column) || r.Heading(column) == "" && r.Holds(column) == table.Nothing && column < name:
		case r.Vectors(column) != nil || r.IsList(column):
			return []int{column}
		case isAnnotation(r.Heading(column)):
		case sample.MostIn(column, table.IsNumberOrMissing):
			columns = append(columns, column)
		}
	}
	return columns
}

// isAnnotation reports whether a heading is that of a column which may hold
// numbers, or nothing, and still no measurement.
var isAnnotation = table.Whole(`(` + table.NameWords + `)+|gweight|gorder|description|(gene|protein|sequence)?length|start|end|chr(omosome)?|strand|` +
	`(biological|technical|bio)?(replicate|rep)(id|number|no)?|batch|run|experiment|index|cluster|module|tax(on)?id|(mol(ecular)?weight|mw)(kda)?|` +
	`(razor)?(unique)?peptides|psms|sequencecoverage|[pq]value|padj|fdr`)

// readRow adds the current row.
func (n *Named) readRow(r *table.Reader, nameColumn int, columns []int) error {
	if r.Text(nameColumn) == "" && !r.Typed() {
		r.Tally.Drop("rows without a name", 1)
		return nil
	}
	name, err := r.Required(nameColumn)
	if err != nil || !n.wants(name) {
		return err
	}
	row, err := r.Numbers(columns)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(row, func(value float32) bool { return !table.IsGap(value) }) {
		r.Tally.Drop("rows without values", 1) // as ppilab writes a missing vector
		return nil
	}
	if err := n.add(name, row); err != nil {
		return r.Errorf("%w", err)
	}
	return nil
}

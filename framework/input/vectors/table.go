package vectors

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// ReadTable is [Read] for a source that is known to be a table.
func ReadTable(r *table.Reader, o Options) (*Named, error) {
	n := &Named{Tally: r.Tally, options: o}
	r.Ragged()
	count, dim, isWord2Vec := word2vecHeader(r)
	switch {
	case isWord2Vec && o.Format != Matrix:
		return n, n.readWord2Vec(r, count, dim)
	case o.Format == Word2Vec:
		return nil, r.Invalidf("word2vec text starts with a line of two numbers: the count of vectors and their length")
	}
	return n, n.readMatrix(r)
}

// Matches reports whether the table has a name and several numbers in each row.
func Matches(r *table.Reader) bool {
	r.Ragged()
	if _, _, isWord2Vec := word2vecHeader(r); isWord2Vec {
		return true
	}
	if r.Plain() != nil || r.Columns() < 2 {
		return false
	}
	at := valueColumns(r, names.Column(r))
	sample := r.Sample()
	if len(at) == 1 && (r.Vectors(at[0]) != nil || r.IsList(at[0])) {
		return r.Vectors(at[0]) != nil || sample.AnyIn(at[0], func(list string) bool {
			return slices.ContainsFunc(strings.Split(list, "|"), table.IsFraction)
		})
	}
	if r.Columns() <= 3 { // as wide as an edge list, whose names may be numbers
		return len(at) == 2 && sample.MostIn(at[0], table.IsFraction)
	}
	return len(at) >= r.Columns()-1 && (r.Columns() > 4 || !sample.MostIn(0, table.IsNumber) || sample.AnyIn(1, table.IsFraction)) ||
		len(at) >= max(4, r.Columns()-3)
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
	name := nameColumn(r)
	if name == table.None {
		return r.Lacks("protein")
	}
	columns := valueColumns(r, name)
	if len(columns) == 0 {
		return r.Lacks("vector")
	}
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
	if len(ignored) > 0 {
		r.Tally.Remarkf("ignored columns without measurements (%s): %s", tally.Number(len(ignored)), tally.Examples(ignored))
	}
	r.Need(name, columns[len(columns)-1])
	return r.Each(func() error { return n.readRow(r, name, columns) })
}

// nameColumn is [names.Column], unless that holds measurements.
func nameColumn(r *table.Reader) int {
	column := names.Column(r)
	if r.Sample().MostIn(column, table.IsFraction) || r.Vectors(column) != nil {
		for other := range r.Columns() {
			if r.Vectors(other) == nil && !r.Sample().MostIn(other, table.IsNumber) {
				return other
			}
		}
		return table.None
	}
	return column
}

// valueColumns returns one column of whole vectors, or all columns of numbers.
func valueColumns(r *table.Reader, name int) []int {
	sample, header := r.Sample(), r.Header()
	var columns []int
	for column := range r.Columns() {
		switch {
		case column == name || r.CountsRows(column):
		case r.Vectors(column) != nil || r.IsList(column):
			return []int{column}
		case header != nil && isAnnotation(header[column]):
		case sample.MostIn(column, func(cell string) bool { return table.IsNumber(cell) || table.IsMissing(cell) }):
			columns = append(columns, column)
		}
	}
	return columns
}

// isAnnotation reports whether a heading is that of a column which may hold
// numbers, or nothing, and still no measurement.
func isAnnotation(heading string) bool {
	switch table.Key(heading) {
	case "gweight", "gorder", "description", "name", "length", "start", "end", "chr", "entrez", "entrezid", "entrezgeneid", "geneid", "id":
		return true
	}
	return false
}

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
	if !slices.ContainsFunc(row, func(value float32) bool { return !isGap(value) }) {
		r.Tally.Drop("rows without values", 1) // as ppilab writes a missing vector
		return nil
	}
	if err := n.add(name, row); err != nil {
		return r.Errorf("%w", err)
	}
	return nil
}

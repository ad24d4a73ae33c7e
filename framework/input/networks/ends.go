package networks

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Ends returns the two columns of a [table.Reader.Plain] table that name the
// proteins of a pair, and requires them of every row. Choices, if any, are the
// user's.
func Ends(r *table.Reader, choices []string) (columns [2]int, err error) {
	if len(choices) > 0 {
		columns, err = pickEnds(r, choices)
	} else {
		columns, err = findEnds(r)
	}
	if err != nil {
		return columns, err
	}
	if len(choices) == 0 && r.Header() != nil && (r.Columns() > 3 || max(columns[0], columns[1]) > 1 && !r.CountsRows(0)) {
		r.Tally.Remarkf("took the proteins from %s and %s (--columns chooses others)", r.Label(columns[0]), r.Label(columns[1]))
	}
	r.Need(columns[:]...)
	return columns, nil
}

func pickEnds(r *table.Reader, choices []string) (columns [2]int, err error) {
	if len(choices) != 2 {
		return columns, interfaces.Invalidf("--columns takes the two columns of proteins, such as --columns bait,prey or --columns 1,4")
	}
	for s, choice := range choices {
		if columns[s], err = r.Pick(choice); err != nil {
			return columns, err
		}
	}
	if columns[0] == columns[1] {
		return columns, interfaces.Invalidf("--columns names %s twice", r.Label(columns[0]))
	}
	return columns, nil
}

// findEnds finds the proteins' columns without the user's help.
func findEnds(r *table.Reader) (columns [2]int, err error) {
	switch {
	case isAdjacencyMatrix(r):
		err = r.Invalidf("this is an adjacency matrix, and a network is read as a list of pairs; write one pair a row, as stack() does in pandas")
	case r.Header() != nil:
		columns, err = endsByHeading(r)
	default:
		columns, err = [2]int{0, 1}, checkHeaderless(r)
	}
	if err != nil {
		return columns, err
	}
	for _, column := range columns {
		switch sample := r.Sample(); {
		case sample.MostIn(column, table.IsFraction):
			return columns, r.Invalidf("%s holds numbers such as %s where names should be; choose the proteins' columns with --columns",
				r.Label(column), tally.Quote(sample[0].Cell(column)))
		case sample.MostIn(column, edgeName.MatchString):
			return columns, unclearEnds(r)
		}
	}
	return columns, nil
}

// checkHeaderless refuses a table whose first two columns may not be the pair.
func checkHeaderless(r *table.Reader) error {
	sample, columns := r.Sample(), r.Columns()
	if columns < 2 {
		return r.Invalidf("line %d has one column, %s, and a network needs two; separate them by tabs, commas or spaces",
			sample[0].Line, tally.Quote(sample[0].Cell(0)))
	}
	third := sample.Values(2)
	isLabel := len(third) <= max(1, len(sample)/4) &&
		!sample.AnyIn(0, func(name string) bool { return third[name] > 0 }) && !sample.AnyIn(1, func(name string) bool { return third[name] > 0 })
	if columns == 2 || sample.AnyIn(2, table.IsFraction) || columns == 3 && (sample.AnyIn(2, table.IsNumber) || isLabel) {
		return nil
	}
	return r.Invalidf("line %d has %d columns and there is no header, so it is unclear which name the proteins; choose with --columns, such as --columns 1,2. "+
		"If each line is a complex, pass the file as --known, or inspect or convert it with --format lines",
		sample[0].Line, columns)
}

// edgeName matches what Cytoscape calls an edge, such as "A (pp) B".
var edgeName = regexp.MustCompile(`^\S+ \([a-z -]+\) \S+$`)

func unclearEnds(r *table.Reader) error {
	if r.Sample().Most(func(row table.Row) bool { return slices.ContainsFunc(row.Cells, edgeName.MatchString) }) {
		return r.Invalidf("this is Cytoscape's edge table, with both proteins in one cell; export the network as SIF or GraphML, " +
			"or choose two columns of proteins with --columns")
	}
	return r.Invalidf("it is unclear which two of the columns %s name the proteins; choose with --columns", tally.List(r.Header(), 20))
}

// isAdjacencyMatrix reports whether the table holds numbers in rows and columns
// that have the same names, or no names and are symmetric.
func isAdjacencyMatrix(r *table.Reader) bool {
	top, rows := r.Header(), r.Sample()
	isValue := func(cell string) bool { return table.IsNumber(cell) || table.IsMissing(cell) }
	if r.Columns() < 3 || len(rows) < 2 || !rows.MostIn(1, isValue) || !rows.MostIn(2, isValue) {
		return false
	}
	if top == nil && table.IsNumber(rows[0].Cell(0)) {
		return len(rows) > 2 && len(rows) <= r.Columns() && isSymmetric(rows)
	}
	if top == nil {
		top, rows = rows[0].Cells, rows[1:]
	}
	return len(rows) > 1 && len(rows.Values(0)) == len(rows) && rows.MostIn(0, func(name string) bool { return slices.Contains(top, name) })
}

// isSymmetric also asks for one value all along the diagonal.
func isSymmetric(rows table.Rows) bool {
	for i, row := range rows {
		for j := range i {
			if row.Cell(j) != rows[j].Cell(i) || row.Cell(i) != rows[j].Cell(j) {
				return false
			}
		}
	}
	return true
}

package networks

import (
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Ends returns the two columns of a [table.Reader.Plain] table that name the
// proteins of a pair, and requires them of every row. Choices, if any, are the
// user's; those that were aimed at this very file come first.
func Ends(r *table.Reader, choices []string) (columns [2]int, err error) {
	if own := r.Source.Choices.Columns; len(own) > 0 {
		choices = own
	}
	if len(choices) > 0 {
		columns, err = pickEnds(r, choices)
	} else {
		columns, err = findEnds(r)
	}
	if err != nil {
		return columns, err
	}
	r.Uses("proteins", columns[:]...)
	r.Need(columns[:]...)
	return columns, nil
}

// HasEnds reports whether a plain table's pair of columns is known without the user's help.
func HasEnds(r *table.Reader) bool {
	_, err := findEnds(r)
	return err == nil
}

func pickEnds(r *table.Reader, choices []string) (columns [2]int, err error) {
	if len(choices) != 2 {
		return columns, interfaces.Invalidf("--columns takes the two columns of proteins, such as --columns bait,prey; " +
			"before those of another file, name its flag, as in --columns known=1,3")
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

// findEnds knows the proteins' columns, or asks for them.
func findEnds(r *table.Reader) ([2]int, error) {
	if columns, found := headedEnds(r); found {
		if table.Key(r.Heading(columns[0])) != table.Key(r.Heading(columns[1])) && isRepeated(r, columns[0]) && isRepeated(r, columns[1]) {
			return columns, r.Ask("the headings of its pair of columns occur again. If tables stand side by side, put one below the other; "+
				"else choose with %s, by number", r.ColumnsFlag("A,B"))
		}
		return columns, nil
	}
	if isAdjacencyMatrix(r) {
		return [2]int{}, r.Invalidf("this is an adjacency matrix, and a network is read as a list of pairs; write one pair a row, as stack() does in pandas")
	}
	if r.Unheaded() {
		return endsByPosition(r)
	}
	return endsByElimination(r)
}

func unclearEnds(r *table.Reader, why string) error {
	return r.Ask("%s, so it is unclear which two columns name the proteins; choose with %s, by heading or number", why, r.ColumnsFlag("A,B"))
}

// manyNumbers is more columns of numbers than a list of pairs is likely to have.
const manyNumbers = 8

// endsByElimination takes the only two columns that can hold names.
func endsByElimination(r *table.Reader) (ends [2]int, err error) {
	for s, heading := range []string{"protein_a", "protein_b"} {
		if r.Find(heading) != table.None {
			return ends, r.Lacks([]string{"protein_b", "protein_a"}[s])
		}
	}
	open := func(holds table.Content) []int {
		return slices.DeleteFunc(r.Holding(holds), func(column int) bool { return isKnownOther(r.Heading(column)) || isLabel(r, column) })
	}
	left := open(table.Words)
	if len(left) == 0 {
		left = open(table.Wholes)
	}
	if len(r.Holding(table.Words)) == 1 && len(r.Holding(table.Wholes, table.Measurements)) >= manyNumbers {
		return ends, r.Ask("it has one column of names and many of numbers; pass it as --elution, --purifications or --expression, "+
			"or choose two columns of proteins with %s", r.ColumnsFlag("A,B"))
	}
	if named := r.Headed(namesOnlyProteins); len(left) != 2 || len(named) > 0 && !slices.Contains(left, named[0]) {
		return ends, unclearEnds(r, "no two headings are those of a pair")
	}
	if len(r.Occupied()) > 2 && !r.Sample().AnyIn(left[1], r.Sample().Resembles(left[0])) {
		return ends, unclearEnds(r, r.Label(left[0])+" and "+r.Label(left[1])+" hold unlike things")
	}
	for _, isPart := range []func(string) bool{table.NamesProteins, isFirstPart, isSecondPart} {
		if isPart(r.Heading(left[0])) && isPart(r.Heading(left[1])) {
			return ends, unclearEnds(r, r.Label(left[0])+" and "+r.Label(left[1])+" may name one protein in two ways")
		}
	}
	return [2]int(left), nil
}

// endsByPosition knows the simplest shapes: two names of one sort, and after them
// nothing, a score, only numbers, or a word for the kind of interaction.
func endsByPosition(r *table.Reader) (ends [2]int, err error) {
	sample, columns := r.Sample(), positions(r)
	if line, isRagged := Ragged(r); isRagged {
		return ends, r.Ask("its lines hold different numbers of names, from line %d on. If each is a protein and its partners, give --format %s; "+
			"if each is a complex, pass the file as --known; else choose two columns with %s", line, AdjacencyList, r.ColumnsFlag("A,B"))
	}
	if len(columns) < 2 {
		if len(sample) == 0 {
			return ends, r.Invalidf("it has a header and no rows")
		}
		return ends, r.Invalidf("line %d has one column, %s, and a network needs two; separate them by tabs, commas or spaces",
			sample[0].Line, tally.Quote(sample[0].Cell(0)))
	}
	ends, rest := [2]int(columns), columns[2:]
	for _, column := range ends {
		if r.Holds(column) == table.Measurements {
			return ends, unclearEnds(r, r.Label(column)+" holds numbers where names should be")
		}
	}
	isNumbers := func(column int) bool { return r.Holds(column) == table.Wholes || r.Holds(column) == table.Measurements }
	switch {
	case !holdsNames(r, ends[0]) || !holdsNames(r, ends[1]) || differInSort(sample, ends):
		return ends, unclearEnds(r, "it has no header, and its first two columns hold unlike things")
	case len(rest) == 0, r.Holds(rest[0]) == table.Measurements, len(rest) == 1 && (isNumbers(rest[0]) || holdsKinds(sample, ends, rest[0])):
		return ends, nil
	case !isNumbers(ends[0]) && !isNumbers(ends[1]) && !slices.ContainsFunc(rest, func(column int) bool { return !isNumbers(column) }):
		return ends, nil
	}
	return ends, r.Ask("it has no header and more than two columns that may name proteins; choose with %s. "+
		"If each line is a complex, pass the file as --known, or inspect or convert it with --format lines", r.ColumnsFlag("A,B"))
}

// positions returns the columns that hold anything, without a running number before two names.
func positions(r *table.Reader) []int {
	columns := r.Occupied()
	if len(columns) > 2 && r.Sample().CountUp(columns[0]) && r.Holds(columns[1]) == table.Words && r.Holds(columns[2]) == table.Words {
		return columns[1:]
	}
	return columns
}

// differInSort reports whether one column holds only numbers and the other none, as in a table of genes and their ids.
func differInSort(sample table.Rows, ends [2]int) bool {
	numbers := func(column int) int {
		return sample.Count(func(row table.Row) bool { return table.IsNumber(row.Cell(column)) })
	}
	a, b := numbers(ends[0]), numbers(ends[1])
	return len(sample) > 2 && min(a, b) == 0 && max(a, b) == len(sample)
}

// holdsKinds reports whether a column has a few words that name no protein, such as "physical".
func holdsKinds(sample table.Rows, ends [2]int, column int) bool {
	kinds := sample.Values(column)
	isKind := func(name string) bool { return kinds[name] > 0 }
	return sample.MostIn(column, isRelation) || len(kinds) <= max(1, len(sample)/4) && len(sample.Values(ends[1])) >= len(kinds) &&
		!sample.AnyIn(ends[0], isKind) && !sample.AnyIn(ends[1], isKind)
}

// Ragged reports whether a table without headings has lines of names of several
// lengths, and gives the first line that is unlike the one before.
func Ragged(r *table.Reader) (line int, isRagged bool) {
	sample := r.Sample()
	_, even := sample.Width()
	if !r.Unheaded() || even == len(sample) || len(r.Holding(table.Measurements)) > 0 || sample.AnyIn(2, table.IsFraction) && r.Header() == nil ||
		!sample.AnyIn(2, func(cell string) bool { return cell != "" }) ||
		r.Columns() <= 2 && 10*even >= 9*len(sample) { // a few odd lines among pairs are faults
		return 0, false
	}
	return sample[slices.IndexFunc(sample, func(row table.Row) bool { return row.Width() != sample[0].Width() })].Line, true
}

// isAdjacencyMatrix reports whether the table holds numbers in rows and columns
// that have the same names, or no names and are symmetric.
func isAdjacencyMatrix(r *table.Reader) bool {
	top, rows := r.Header(), r.Sample()
	if r.Columns() < 3 || len(rows) < 2 || !rows.MostIn(1, table.IsNumberOrMissing) || !rows.MostIn(2, table.IsNumberOrMissing) {
		return false
	}
	if r.Unheaded() && table.IsNumber(rows[0].Cell(0)) && !r.CountsRows(0) {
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

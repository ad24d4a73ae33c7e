package complexes

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/table"
)

// readPlain reads a file without known headings. That is one complex a line,
// unless it has a column of lists, or two columns of which one holds labels.
func readPlain(r *table.Reader, o Options) ([]Complex, error) {
	if err := r.Plain(); err != nil {
		return nil, err
	}
	at := columns{id: table.None, name: table.None, score: table.None, taxon: table.None, naming: [3]int{table.None, table.None, table.None}}
	sample, first := r.Sample(), 0
	if r.CountsRows(0) {
		first++
	}
	for column := first; column < r.Columns(); column++ {
		if holdsLists(r, column) && (r.Typed() || column == 1 && r.Columns() == 2 && !holdsLists(r, 0)) {
			if at.naming[0] = column; column > first {
				at.id = first
			}
			r.Tally.Format = "complexes"
			return readRecords(r, o, at, splitCell)
		}
	}
	isPairs := r.Columns() == first+2 && !slices.ContainsFunc(sample, func(row table.Row) bool { return row.Width() > first+2 })
	if isPairs && (r.Typed() || disjoint(sample, first, first+1)) {
		at.id, at.naming[0] = first, first+1
		if holdsMembers(sample, first, first+1, o.Knows) {
			at.id, at.naming[0] = first+1, first
		}
		if r.Typed() || len(sample.Values(at.id)) < len(sample) {
			r.Tally.Format = "memberships"
			return readRecords(r, o, at, nil)
		}
	}
	if r.Typed() {
		return nil, r.Lacks("members")
	}
	return readLines(r, o)
}

func disjoint(sample table.Rows, one, other int) bool {
	values := sample.Values(one)
	return !sample.AnyIn(other, func(cell string) bool { return values[cell] > 0 })
}

// holdsMembers reports whether one column, rather than the other, names proteins.
func holdsMembers(sample table.Rows, one, other int, knows func(string) bool) bool {
	known := func(column int) int { return sample.Count(func(row table.Row) bool { return knows(row.Cell(column)) }) }
	if known(one) != known(other) {
		return known(one) > known(other)
	}
	return len(sample.Values(one)) > len(sample.Values(other))
}

// holdsLists reports whether most of a column's cells list several members.
func holdsLists(r *table.Reader, column int) bool {
	sample := r.Sample()
	lists := sample.Count(func(row table.Row) bool { return len(splitList(row.Cell(column))) > 1 })
	// Labels such as "SAGA complex" split too, but they repeat.
	return r.IsList(column) || 4*lists > len(sample) && 4*len(sample.Values(column)) > 3*len(sample)
}

func splitCell(r *table.Reader, column int) []string {
	if r.IsList(column) {
		return slices.Clone(r.List(column))
	}
	return splitList(r.Text(column))
}

// barredItem is one item of a list that is joined by bars, which FASTA names hold too.
var barredItem = regexp.MustCompile(`(?:sp|tr)\|[^|]+\|[^|,; ]+|[^|]+`)

// splitList splits a list of names at the first kind of separator that it has.
func splitList(list string) []string {
	if strings.HasPrefix(list, "[") && strings.HasSuffix(list, "]") { // as Python prints a list
		list = strings.NewReplacer("'", "", `"`, "").Replace(list[1 : len(list)-1])
	}
	items := barredItem.FindAllString(list, -1)
	isFASTA := strings.HasPrefix(list, "sp|") || strings.HasPrefix(list, "tr|")
	switch {
	case len(items) > 1 && (!isFASTA || !strings.ContainsAny(list, ",; ")):
		return items
	case strings.Contains(list, ";"):
		return strings.Split(list, ";")
	case strings.Contains(list, ", "):
		return strings.Split(list, ", ")
	case strings.ContainsFunc(list, unicode.IsSpace):
		return strings.Fields(list)
	}
	return mendCommas(strings.Split(list, ","))
}

var (
	yeastSymbol = regexp.MustCompile(`^[A-Z]{3}\d$`)
	digit       = regexp.MustCompile(`^\d$`)
)

// mendCommas puts together the yeast names, such as ARG5,6, that hold a comma.
func mendCommas(items []string) []string {
	var mended []string
	for _, item := range items {
		if last := len(mended) - 1; last >= 0 && digit.MatchString(item) && yeastSymbol.MatchString(mended[last]) {
			mended[last] += "," + item
		} else {
			mended = append(mended, item)
		}
	}
	return mended
}

// readLines reads one complex a line. A first word that ends in a colon or
// numbers the lines is its name, and a fraction is its score.
func readLines(r *table.Reader, o Options) ([]Complex, error) {
	if !r.SureOfHeader() {
		r.Ragged()
	}
	r.Loosen()
	r.Tally.Format = Lines
	numbered := isNumbered(r.Sample())
	var complexes []Complex
	err := r.Each(func() error {
		c := Complex{Line: r.Line()}
		cells := mendCommas(r.Cells())
		if title, isName := strings.CutSuffix(cells[0], ":"); isName || numbered {
			c.Name, cells = strings.Clone(title), cells[1:]
		}
		for _, cell := range cells {
			if o.Knows(cell) {
				c.Members = append(c.Members, cell)
			} else {
				c.Members = append(c.Members, splitList(cell)...)
			}
		}
		c.Members = slices.DeleteFunc(c.Members, func(member string) bool {
			value, isScore := table.ParseNumber(member)
			if isScore = isScore && table.IsFraction(member) && !o.Knows(member); isScore {
				c.Score = value
			}
			return isScore
		})
		complexes = append(complexes, c)
		return nil
	})
	return complexes, err
}

// isNumbered reports whether the lines start with a running number, which must
// not pass for an Entrez id.
func isNumbered(sample table.Rows) bool {
	return len(sample.Values(0)) == len(sample) && sample.Count(func(row table.Row) bool {
		return table.IsNumber(row.Cell(0)) && !table.IsFraction(row.Cell(0)) && !slices.ContainsFunc(row.Cells[1:], table.IsNumber)
	}) == len(sample)
}

func readGMT(r *table.Reader, _ Options) ([]Complex, error) {
	var complexes []Complex
	err := r.EachSet(func(name, description string, members []string) error {
		value, _ := table.ParseNumber(description) // ppilab writes it there
		complexes = append(complexes, Complex{Name: strings.Clone(name), Members: slices.Clone(members), Score: value})
		return nil
	})
	return complexes, err
}

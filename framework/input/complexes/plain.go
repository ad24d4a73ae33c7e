package complexes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/table"
)

// The whole headings that a plain table's columns are known by.
const (
	complexWords = `(protein|predicted|known|mcl|mcode|louvain|leiden)?(complex|cluster|module|community|set|group|assembly)`
	memberWords  = `(members?|subunits?|components?|participants?)`
	nameWords    = `(` + table.NameWords + `|list)*`
)

var (
	isIDHeading   = table.Whole(complexWords + `(id|identifier|ac|accession|number|no|num|index|label)?|modularityclass|membership`)
	isNameHeading = table.Whole(complexWords + `name`)
	// isMembersHeading can head nothing else, where "genes" may head their number.
	isMembersHeading  = table.Whole(`(complex|cluster|module)?` + nameWords + memberWords + nameWords)
	isProteinsHeading = table.Whole(`(complex|cluster|module)?(` + table.NameWords + `|list)+`)
	isNumberedMember  = table.Whole(`(` + memberWords + `|` + table.NameWords + `)+\d+`)
	isRowsProtein     = table.Whole(nameWords + `(bait|target|entry|accession)` + nameWords)
	isPartnersHeading = table.Whole(`partners?`)
	isPlural          = table.Whole(`.*(s|list)`)
	isSpeciesHeading  = table.Whole(`organism|species|taxon|tax(on)?id`)
)

// readPlain reads a table of the user's own making, or one complex a line.
func readPlain(r *table.Reader, o Options) ([]Complex, error) {
	if err := r.Plain(); err != nil {
		return nil, err
	}
	p, err := choose(r)
	if p == nil && err == nil {
		p = byHeadings(r)
	}
	if p == nil && err == nil && standInColumns(r, o.Knows) {
		return nil, r.Ask("its first line names none of the network's proteins. If it names a complex above each column, give --format %s; "+
			"if each line is a complex, --format %s", Columns, Lines)
	}
	if p == nil && err == nil {
		p, err = byShape(r, o.Knows)
	}
	if err != nil {
		return nil, err
	} else if p == nil {
		return readLines(r, o)
	}
	members := p.namings[0]
	if len(members) > 1 || o.Format == Lists || o.Format != Memberships && listsMembers(r, p) {
		p.split, r.Tally.Format = splitCell, Lists
		if p.runsOn = !r.Typed() && len(p.namings) == 1 && members[len(members)-1] >= r.Columns()-1; p.runsOn {
			r.Loosen()
		}
	} else if sign := otherSeparator(r, p, o.Knows); sign != "" && o.Format != Memberships {
		p.split, r.Tally.Format = splitAt(sign), Lists
	} else {
		r.Tally.Format = Memberships
		r.Need(p.id, members[0])
	}
	return p.read(r, o)
}

func newPlan(r *table.Reader, id int, namings ...[]int) *plan {
	p := &plan{id: id, name: table.None, score: r.Find("score", "quality", "probability"), taxon: r.FirstHeaded(isSpeciesHeading), namings: namings}
	if holds := r.Holds(p.score); holds != table.Wholes && holds != table.Measurements {
		p.score = table.None
	}
	return p
}

// choose follows the user: one column is the members', and of several the first names the complex.
func choose(r *table.Reader) (*plan, error) {
	chosen, err := r.Chosen()
	switch {
	case len(chosen) == 0:
		return nil, err
	case len(chosen) == 1:
		return newPlan(r, table.None, chosen), nil
	}
	return newPlan(r, chosen[0], chosen[1:]), nil
}

// HasHeadings reports whether a plain table's headings say that it holds complexes.
func HasHeadings(r *table.Reader) bool { return byHeadings(r) != nil }

// byHeadings returns nil unless the members' column is headed, and lists them or has a complex's beside it.
func byHeadings(r *table.Reader) *plan {
	id, name := r.FirstHeaded(isIDHeading), r.FirstHeaded(isNameHeading)
	if id == table.None {
		id = name
	}
	if numbered := r.Headed(isNumberedMember); len(numbered) > 2 || len(numbered) == 2 && isMembersHeading(strings.TrimRight(r.Heading(numbered[0]), "0123456789")) {
		if p := newPlan(r, id, numbered); r.Holds(numbered[0]) == table.Words || id != table.None && r.Holds(numbered[0]) == table.Wholes {
			return p.namedBy(r, name)
		}
	}
	label := r.Find("name", "id")
	columns := slices.DeleteFunc(slices.Concat(r.Headed(isMembersHeading), r.Headed(isProteinsHeading), []int{label}), func(column int) bool {
		return column == table.None || column == name || column == id || isPartnersHeading(r.Heading(column)) ||
			r.Holds(column) == table.Measurements && r.Heading(column) != "members" || r.Vectors(column) != nil
	})
	lists := slices.DeleteFunc(slices.Clone(columns), func(column int) bool {
		return column == label || !holdsLists(r, column) || !isPlural(r.Heading(column)) && !isMembersHeading(r.Heading(column)) && id == table.None
	})
	switch {
	case id == table.None && len(r.Headed(isMembersHeading)) == 0 &&
		slices.ContainsFunc(r.Headed(isRowsProtein), func(column int) bool { return !holdsLists(r, column) }):
		return nil // each row is about one protein, and a list holds its synonyms or partners
	case len(lists) > 0 && (isMembersHeading(r.Heading(lists[0])) || len(r.Holding(table.Measurements)) < manyMeasurements):
		if !slices.Contains(lists, columns[0]) && isMembersHeading(r.Heading(columns[0])) && r.Holds(columns[0]) == table.Words {
			lists = slices.Insert(lists, 0, columns[0])
		}
		columns = lists
	case len(columns) == 0 || id == table.None && (label == table.None || !isMembersHeading(r.Heading(columns[0]))):
		return nil
	}
	p := newPlan(r, id).namedBy(r, name)
	for _, column := range columns {
		isTaken := column == p.id || slices.ContainsFunc(p.namings, func(naming []int) bool { return naming[0] == column })
		if !isTaken && (column != label || len(p.namings) == 0) {
			p.namings = append(p.namings, []int{column})
		}
	}
	return p
}

// manyMeasurements is the number of columns from which a table of protein groups is a matrix.
const manyMeasurements = 6

// namedBy gives the complexes the names in a column, or else under a heading such as "name".
func (p *plan) namedBy(r *table.Reader, name int) *plan {
	if p.name = name; p.id == table.None {
		p.id = r.Find("name", "id", "term")
	}
	return p
}

// byShape knows the simplest tables without headings: a column of lists among
// numbers, and two columns of which one repeats. It returns nil for one complex a line.
func byShape(r *table.Reader, knows func(string) bool) (*plan, error) {
	sample, columns := r.Sample(), r.Occupied()
	_, even := sample.Width()
	if len(columns) == 0 || r.Header() == nil && even < len(sample) && !r.Typed() {
		return nil, nil
	}
	lists := slices.DeleteFunc(slices.Clone(columns), func(column int) bool {
		return !holdsLists(r, column) || column == columns[0] && len(columns) > 1 && !r.IsList(column)
	})
	others := slices.DeleteFunc(r.Holding(table.Words, table.Notes), func(column int) bool { return column == columns[0] || slices.Contains(lists, column) })
	switch {
	case len(columns) == 1 && (r.Typed() || r.SureOfHeader() && len(lists) == 0):
		return newPlan(r, table.None, columns), nil
	case len(columns) == 1:
		return nil, nil
	case len(lists) == 1 && len(others) == 0 && lists[0] == columns[0]:
		return newPlan(r, table.None, lists), nil
	case len(lists) == 1 && len(others) == 0:
		return newPlan(r, columns[0], lists), nil
	case len(columns) > 2 && r.Header() != nil && r.Unheaded() && len(lists) == 0 && !isLabel(sample, columns, knows):
		return newPlan(r, table.None, columns), nil // lines, as pandas writes them
	case len(columns) == 2 && disjoint(sample, columns[0], columns[1]):
		id, member := columns[0], columns[1]
		if holdsMembers(sample, id, member, knows) {
			id, member = member, id
		}
		if len(sample.Values(id)) < len(sample) && r.Holds(id) != table.Measurements {
			return newPlan(r, id, []int{member}), nil
		}
	}
	isMixed := len(lists) > 0 && len(sample) > 1 && (len(others) > 0 || len(r.Holding(table.Notes)) > 0)
	if r.Typed() || r.SureOfHeader() || isLabel(sample, columns, knows) || isMixed {
		return nil, r.Ask("it is unclear which columns hold the complexes and their members; choose with %s, by heading or number, "+
			"or give the members' alone. If each line is just a complex, give --format %s, or %s if each column is", r.ColumnsFlag("COMPLEX,MEMBERS"), Lines, Columns)
	}
	return nil, nil
}

// isLabel reports whether the first of the columns repeats something that is no protein.
func isLabel(sample table.Rows, columns []int, knows func(string) bool) bool {
	return 2*len(sample.Values(columns[0])) <= len(sample) && disjoint(sample, columns[0], columns[1]) && !sample.AnyIn(columns[0], knows)
}

func disjoint(sample table.Rows, one, other int) bool {
	values := sample.Values(one)
	return !sample.AnyIn(other, func(text string) bool { return values[text] > 0 })
}

// holdsMembers reports whether one column, rather than the other, names proteins.
func holdsMembers(sample table.Rows, one, other int, knows func(string) bool) bool {
	known := func(column int) int { return sample.Count(func(row table.Row) bool { return knows(row.Cell(column)) }) }
	// A cluster's number may be some gene's too, so only a column that is not all numbers counts.
	if known(one) != known(other) && (!sample.MostIn(one, table.IsNumber) || !sample.MostIn(other, table.IsNumber)) {
		return known(one) > known(other)
	}
	return len(sample.Values(one)) > len(sample.Values(other))
}

// holdsLists reports whether a good part of a column's cells list several names.
func holdsLists(r *table.Reader, column int) bool {
	sample := r.Sample()
	lists := sample.Count(func(row table.Row) bool {
		return len(cell.Split(row.Cell(column))) > 1 && !table.IsNumber(row.Cell(column))
	})
	// Labels such as "SAGA complex" split too, but they repeat.
	return r.IsList(column) || 4*lists > len(sample) && (4*len(sample.Values(column)) > 3*len(sample) || isMembersHeading(r.Heading(column)))
}

// listsMembers tells a row for each complex from a row for each member, in which a few cells hold protein groups.
func listsMembers(r *table.Reader, p *plan) bool {
	sample, column := r.Sample(), p.namings[0][0]
	repeats := p.id != table.None && 4*len(sample.Values(p.id)) <= 3*len(sample)
	size := r.Find("size")
	isSized := sample.Count(func(row table.Row) bool { return row.Cell(size) == strconv.Itoa(len(cell.Split(row.Cell(column)))) }) == len(sample)
	return r.IsList(column) || isSized ||
		holdsLists(r, column) && (!repeats || isPlural(r.Heading(column))) ||
		!repeats && slices.ContainsFunc(sample, func(row table.Row) bool { return column == r.Columns()-1 && row.Width() > r.Columns() })
}

// otherSeparator returns a sign that may be part of a name, such as clusterProfiler's slash, if every complex
// would otherwise have one member.
func otherSeparator(r *table.Reader, p *plan, knows func(string) bool) string {
	sample, column := r.Sample(), p.namings[0][0]
	if p.id == table.None || len(sample) < 2 || len(sample.Values(p.id)) < len(sample) || sample.AnyIn(column, knows) {
		return ""
	}
	for _, sign := range []string{"/", "+", ":"} {
		if sample.MostIn(column, func(text string) bool { return strings.Count(text, sign) > 1 }) {
			return sign
		}
	}
	return ""
}

func splitCell(r *table.Reader, column int) []string {
	if r.IsList(column) {
		return slices.Clone(r.List(column))
	}
	return cell.Split(r.Text(column))
}

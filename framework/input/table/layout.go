package table

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/tally"
)

// A Role is what a column means to the code that reads it.
type Role string

// A Layout describes a tabular format.
type Layout struct {
	// Name is the value of --format that selects the format.
	Name    string
	Columns []Column
	// OneLine marks a format written by a program that does not quote: a quote
	// that is left open is text, and comments between rows are routine.
	OneLine bool
	// Telltale marks a format without a header whose columns' patterns give it
	// away in any order.
	Telltale bool
}

// A Column says how to find one role's cells.
type Column struct {
	Role Role
	// Headings are the names that the column goes by, best first. Case, spaces
	// and punctuation do not count.
	Headings []string
	// At is the column's position in a file without a header, from 1.
	At int
	// Like, if set, matches most of the column's cells.
	Like *regexp.Regexp
	// Optional columns may be absent from the file, or from the end of a row.
	Optional bool
}

// Describe returns the layout. It lets [Choose] take any format that embeds one.
func (l *Layout) Describe() *Layout { return l }

// A Format is a type that embeds a [Layout].
type Format interface{ Describe() *Layout }

// Choose settles the table as the first of the formats that it matches, and
// reports whether one did. If any of them is called name, no other is tried,
// and a table that matches none is an error. So is a [Layout.Telltale] one whose
// columns have been moved, unless a name is given.
func Choose[F Format](r *Reader, formats []F, name string) (chosen F, found bool, err error) {
	named := slices.IndexFunc(formats, func(f F) bool { return f.Describe().Name == name })
	for _, format := range formats {
		if layout := format.Describe(); (named < 0 || layout.Name == name) && r.Match(layout) {
			return format, true, nil
		}
	}
	if named >= 0 {
		return formats[named], true, r.force(formats[named].Describe())
	}
	for _, format := range formats {
		if layout := format.Describe(); name == "" && r.isShuffled(layout) {
			r.Tally.Format = layout.Name
			return format, true, r.Invalidf("this looks like the format %s with its columns moved, and no header says which is which; "+
				"restore their order, or put a header above them", layout.Name)
		}
	}
	return chosen, false, nil
}

// isShuffled reports whether a table without a header has, somewhere, each of
// the columns that the layout is known by.
func (r *Reader) isShuffled(l *Layout) bool {
	if !l.Telltale {
		return false
	}
	rows := r.rows()
	width, _ := rows.Width()
	if last := slices.MaxFunc(l.Columns, func(a, b Column) int { return a.At - b.At }); width > 2*last.At {
		return false
	}
	for _, c := range l.Columns {
		found := c.Optional || c.Like == nil && c.At <= width
		for column := 0; !found && c.At <= width && column < width; column++ {
			found = rows.MostIn(column, func(cell string) bool { return cell != "-" && c.Like.MatchString(cell) })
		}
		if !found {
			return false
		}
	}
	return r.Plain() == nil && r.header == nil
}

// Names returns the formats' distinct names.
func Names[F Format](formats []F) []string {
	var names []string
	for _, format := range formats {
		names = append(names, format.Describe().Name)
	}
	return slices.Compact(names)
}

// maxTitleRows is how many rows may stand above a table.
const maxTitleRows = 30

// Match reports whether the table has the layout, and if so settles it as that.
func (r *Reader) Match(l *Layout) bool {
	for at := range r.top() {
		roles, missing := l.byHeadings(r.sample[at].keys())
		if missing != nil {
			continue
		}
		if rows := data(r.sample[at+1:]); len(rows) == 0 || rows.Most(l.fits(roles)) {
			r.settle(l, roles, at+1)
			r.useHeader(at)
			return true
		}
	}
	roles, ok := l.byPosition()
	if fits := l.fits(roles); ok && r.rows().mostOrMostOfBody(fits) {
		for at := r.firstRow(); at < r.top() || r.typed != nil && at < len(r.sample); at++ {
			if !r.sample[at].comment && (fits(r.sample[at]) || l.nearlyFits(roles, r.sample[at])) {
				r.settle(l, roles, at)
				return true
			}
		}
	}
	return false
}

// Name settles the table as the layout, under a header that the file gives in
// some other way than as a row.
func (r *Reader) Name(l *Layout, header []string) {
	r.settle(l, nil, r.firstRow())
	r.header = header
}

// force settles the table as a layout that it does not look like.
func (r *Reader) force(l *Layout) error {
	roles, ok := l.byPosition()
	if err := r.Plain(); err != nil {
		return err
	}
	if named, missing := l.byHeadings(keysOf(r.header)); missing == nil {
		roles = named
	} else if !ok {
		return r.Invalidf("--format %s needs a column %s", l.Name, tally.Examples(missing.Headings[:min(1, len(missing.Headings))]))
	}
	header := r.header
	r.settle(l, roles, r.first)
	if r.header = header; header != nil {
		r.above = max(r.above-1, 0)
	}
	return nil
}

// firstRow is the position in the sample from which data can begin.
func (r *Reader) firstRow() int {
	if r.typed != nil {
		return 1
	}
	return 0
}

// rows returns the sampled rows, whatever has been settled.
func (r *Reader) rows() Rows { return data(r.sample[r.firstRow():]) }

// top returns how many of the sample's rows could be the header.
func (r *Reader) top() int {
	if r.typed != nil {
		return 1
	}
	rows := 0
	for at, row := range r.sample {
		if !row.comment {
			if rows++; rows > maxTitleRows {
				return at
			}
		}
	}
	return len(r.sample)
}

func (r *Reader) settle(l *Layout, roles map[Role]int, first int) {
	r.shape = shape{first: first, above: len(data(r.sample[:first])), oneLine: l.OneLine, roles: roles}
	for _, column := range l.Columns {
		if !column.Optional {
			r.least = max(r.least, roles[column.Role]+1)
		}
	}
	r.Tally.Format = l.Name
}

// useHeader takes the row at a position of the sample, above the data, as the header.
func (r *Reader) useHeader(at int) {
	r.header = r.sample[at].Cells
	r.above = len(data(r.sample[:at]))
}

// byHeadings finds the layout's columns in a header, or the first that it lacks.
func (l *Layout) byHeadings(keys []string) (roles map[Role]int, missing *Column) {
	roles = map[Role]int{}
	for i, column := range l.Columns {
		if at := find(keys, column.Headings); at != None {
			roles[column.Role] = at
		} else if !column.Optional {
			return nil, &l.Columns[i]
		}
	}
	return roles, nil
}

func (l *Layout) byPosition() (roles map[Role]int, ok bool) {
	roles = map[Role]int{}
	for _, column := range l.Columns {
		if column.At > 0 {
			roles[column.Role] = column.At - 1
		} else if !column.Optional {
			return nil, false
		}
	}
	return roles, true
}

// fits returns a test of whether a row's cells look as the layout says.
func (l *Layout) fits(roles map[Role]int) func(Row) bool {
	return func(row Row) bool {
		return !slices.ContainsFunc(l.Columns, func(c Column) bool {
			at := roles[c.Role]
			return !c.Optional && (at >= len(row.Cells) || c.Like != nil && !c.Like.MatchString(row.Cells[at]))
		})
	}
}

// nearlyFits tells a first row with one odd cell from a title or a header, of which few cells fit.
func (l *Layout) nearlyFits(roles map[Role]int, row Row) bool {
	fitting, odd := 0, 0
	for _, c := range l.Columns {
		switch at := roles[c.Role]; {
		case c.Optional || c.Like == nil:
		case at < len(row.Cells) && c.Like.MatchString(row.Cells[at]):
			fitting++
		default:
			odd++
		}
	}
	return odd == 1 && fitting > 2
}

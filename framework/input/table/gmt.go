package table

import "strings"

// GMT is the format of named sets: a name, a description and the members, on
// one tab-separated line. Complexes and annotations both come in it.
const GMT = "gmt"

// LooksLikeGMT reports whether the rows' second cells are descriptions.
func (r *Reader) LooksLikeGMT() bool {
	if r.Source.Ending() == ".gmt" {
		return true
	}
	rows := r.rows()
	return r.separator == tab && rows.Most(func(row Row) bool {
		description := row.Cell(1)
		return row.Width() > 2 && !IsFraction(row.Cell(2)) &&
			(description == "" || strings.EqualFold(description, "na") || strings.Contains(description, "://") ||
				IsNumber(description) && !IsNumber(row.Cell(0)) && (IsFraction(description) || !IsNumber(row.Cell(2))) ||
				strings.Contains(description, " ") && !strings.Contains(row.Cell(2), " "))
	})
}

// EachSet calls set for every line of a [GMT] file. Members may be empty cells.
func (r *Reader) EachSet(set func(name, description string, members []string) error) error {
	r.Ragged()
	r.Tally.Format, r.oneLine = GMT, true
	if r.separator == space {
		return r.Invalidf("GMT has a name, a description and the members on each line, and tabs between them")
	}
	return r.Each(func() error {
		cells := r.Cells()
		if len(cells) < 3 {
			r.Tally.Drop("lines without members", 1)
			return nil
		}
		return set(cells[0], cells[1], cells[2:])
	})
}

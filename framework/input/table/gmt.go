package table

import (
	"slices"
	"strconv"
	"strings"
)

// GMT is the format of named sets: a name, a description and the members, on
// one tab-separated line. Complexes and annotations both come in it.
const GMT = "gmt"

// LooksLikeGMT reports whether the rows' second cells are descriptions.
func (r *Reader) LooksLikeGMT() bool {
	if r.Typed() || r.Source.Ending() == ".gmt" {
		return !r.Typed()
	}
	rows := r.rows()
	return r.separator == tab && 2*len(rows.Values(0)) > len(rows) && rows.Most(func(row Row) bool {
		description := row.Cell(1)
		return row.Width() > 2 && row.Cell(0) != "" && !IsFraction(row.Cell(2)) && !strings.ContainsAny(row.Cell(2), " ;") &&
			(description == "" || strings.EqualFold(description, "na") || strings.Contains(description, "://") || strings.Contains(description, " ") ||
				IsNumber(description) && !IsNumber(row.Cell(0)) && (IsFraction(description) || !IsNumber(row.Cell(2))))
	})
}

// EachSet calls set for every line of a [GMT] file. Members may be empty cells.
// Knows tells the network's proteins, by which a file without descriptions shows.
func (r *Reader) EachSet(knows func(string) bool, set func(name, description string, members []string) error) error {
	r.Ragged()
	r.Tally.Format, r.oneLine = GMT, true
	if r.separator == space {
		return r.Invalidf("GMT has a name, a description and the members on each line, and tabs between them")
	}
	first := 2
	if r.lacksDescriptions(knows) {
		first--
	}
	r.uses = append(r.uses, "names from column 1", "members from column "+strconv.Itoa(first+1)+" on")
	return r.Each(func() error {
		cells := r.Cells()
		if len(cells) <= first {
			r.Tally.Drop("lines without members", 1)
			return nil
		}
		return set(cells[0], strings.Join(cells[1:first], ""), cells[first:])
	})
}

// lacksDescriptions reports whether the second cells name proteins, of the network
// or of other sets, about as often as the third ones do, or else look like them.
func (r *Reader) lacksDescriptions(knows func(string) bool) bool {
	sample, sets := r.Sample(), map[string]int{}
	for _, row := range sample {
		for _, member := range row.Cells[min(2, len(row.Cells)):] {
			sets[member]++
		}
	}
	described := sample.Count(func(row Row) bool {
		text := row.Cell(1)
		return IsMissing(text) || text == row.Cell(0) || IsNumber(text) && (!IsNumber(row.Cell(2)) || IsFraction(text) || len(text) < 3)
	})
	second := sample.Count(func(row Row) bool { return knows(row.Cell(1)) || sets[row.Cell(1)] > 0 })
	third := sample.Count(func(row Row) bool { return knows(row.Cell(2)) || sets[row.Cell(2)] > 1 })
	// A set may be described by its bait, which is then among its own members.
	own := sample.Count(func(row Row) bool { return row.Width() > 2 && slices.Contains(row.Cells[2:], row.Cell(1)) })
	if 2*(described+own) >= len(sample) {
		return false
	}
	if second > 0 || third > 0 {
		return 2*second > third
	}
	// Nothing says what a protein is called. Descriptions repeat, count the sets, or are built otherwise.
	stem := digits.ReplaceAllString(sample[0].Cell(1), "")
	hasStem := func(text string) bool { return digits.ReplaceAllString(text, "") == stem }
	return len(sample) > 1 && 2*len(sample.Values(1)) > len(sample) && sample.MostIn(1, sample.Resembles(2, 3, 4)) &&
		(!sample.MostIn(1, hasStem) || sample.MostIn(2, hasStem))
}

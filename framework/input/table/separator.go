package table

import (
	"regexp"
	"slices"
	"strings"
)

// SpaceSeparated reports whether spaces separate the cells.
func (r *Reader) SpaceSeparated() bool { return r.separator == space }

// sniff chooses the separator and takes the sample.
func (r *Reader) sniff() error {
	r.separator = chooseSeparator(r.Source.Head(), r.Source.Ending())
	r.sample = sampleRows(r.Source.Head(), r.separator)
	if len(r.Sample()) == 0 {
		return r.Invalidf("no rows of data, only comments or empty lines")
	}
	r.settleMarks()
	return nil
}

var (
	// wordComma is a comma that is not inside a number, or a name like ARG5,6.
	wordComma = regexp.MustCompile(`\D,|,\D`)
	// spacedStart is the first line of word2vec text, or of NetworkX's edges with their attributes.
	spacedStart = regexp.MustCompile(`^(\d+ \d+\n|\S+ \S+ \{)`)
	// innerTab is a tab between two values.
	innerTab = regexp.MustCompile(`\S *\t+ *\S`)
)

func chooseSeparator(head, ending string) byte {
	by := func(separator byte) Rows { return data(sampleRows(head, separator)) }
	tabs := by(tab)
	// In SIF, one tab anywhere makes spaces part of the names.
	if tabs.areSplit() || (ending == ".sif" || ending == ".gmt") && innerTab.MatchString(head) {
		return tab
	}
	if spacedStart.MatchString(head) {
		return space
	}
	commas, semicolons := by(comma), by(semicolon)
	byCommas := commas.areSplit() && commas.startShort() && hasSureCommas(commas)
	switch {
	case commas.startWithHeader() && !semicolons.startWithHeader():
		return comma // the semicolons are inside names, as in the protein group A;B
	case semicolons.startWithHeader() && !commas.startWithHeader():
		return semicolon
	case semicolons.areSplit() && semicolons.startShort() && (!byCommas || !steadier(commas.body(), semicolons.body())):
		return semicolon
	case byCommas:
		return comma
	case tabs.Most(func(row Row) bool { return len(row.Cells) > 1 }) && !by(space).areSplit():
		return tab // all columns but the first are empty
	}
	return space
}

func (rows Rows) areSplit() bool {
	return rows.mostOrMostOfBody(func(row Row) bool { return row.Width() > 1 })
}

// startWithHeader reports whether the first row has several headings, and is as
// wide as the table.
func (rows Rows) startWithHeader() bool {
	if len(rows) == 0 {
		return false
	}
	usual, _ := rows.body().Width()
	return rows[0].count(IsHeading) > 1 && rows[0].Width() == usual
}

// startShort fails for HMMER's tables, where commas and semicolons follow many
// words, in the description.
func (rows Rows) startShort() bool {
	return rows.MostIn(0, func(cell string) bool { return len(strings.Fields(cell)) < 18 })
}

// hasSureCommas reports whether a row of the usual width cannot instead be
// words and decimal commas with spaces between them.
func hasSureCommas(rows Rows) bool {
	usual, _ := rows.body().Width()
	return slices.ContainsFunc(rows, func(row Row) bool {
		line := strings.Join(row.Cells, ",")
		return row.Width() == usual && (!strings.Contains(line, " ") || wordComma.MatchString(line))
	})
}

// steadier reports whether one way of splitting gives a more even table than
// another, or an equally even and wider one.
func steadier(one, other Rows) bool {
	width, count := one.Width()
	otherWidth, otherCount := other.Width()
	return count > otherCount || count == otherCount && width > otherWidth
}

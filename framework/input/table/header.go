package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/source"
)

// LooksLikeHeader reports whether the current row has words in both columns that
// only head columns, and that the table's first names do not start with.
func (r *Reader) LooksLikeHeader(one, other int) bool {
	first := r.Text(one)
	return isSureHeading(first) && isSureHeading(r.Text(other)) &&
		!r.Sample().AnyIn(one, func(name string) bool { return name != first && strings.HasPrefix(name, first[:3]) })
}

// namedHeader returns the position of the row near the top that has most known
// headings, or [None]. The table has the given number of columns.
func (r *Reader) namedHeader(columns int) int {
	best, most := None, 0
	for at, row := range r.sample[:r.top()] {
		known, sure := row.count(IsHeading), row.count(isSureHeading)
		// Rows may run on past their last heading, as a complex's members do.
		isNarrow := row.Width() < columns-1 && (at != r.first || sure < row.Width() || r.separator == space)
		if isNarrow || row.filled() < min(2, columns) || r.separator == space && row.Width() > columns || row.isMeasured() {
			continue
		}
		var isHeader bool
		switch {
		case row.comment:
			isHeader = at < r.first && sure > 1
		case at == r.first:
			isHeader = sure > 0 || known > 1 && !slices.ContainsFunc(row.Cells, IsNumber) && row.Cell(0) != row.Cell(1)
		default:
			isHeader = sure > 0 && (known > 1 || row.filled() != r.sample[r.first].filled())
		}
		if isHeader && known > most && (r.overNumbers(at) || !r.recurs(at)) {
			best, most = at, known
		}
	}
	return best
}

// isMeasured reports whether the row has an identifier and a fraction, so that
// words such as "protein kinase" describe it and head nothing.
func (r Row) isMeasured() bool {
	return strings.ContainsFunc(r.Cell(0), unicode.IsDigit) && !IsHeading(r.Cell(0)) && slices.ContainsFunc(r.Cells, IsFraction)
}

// recurs reports whether the rows below use the row's names or their like, or all
// of its headings, as data: "gene1" is no heading above "gene7".
func (r *Reader) recurs(at int) bool {
	cells := r.sample[at].Cells
	below := slices.DeleteFunc(data(r.sample[at+1:]), func(row Row) bool { return slices.Equal(row.Cells, cells) })
	headings, repeated := 0, 0
	for column, cell := range cells {
		if IsHeading(cell) {
			if headings++; below.AnyIn(column, func(other string) bool { return other == cell }) {
				repeated++
			}
		}
	}
	names := cells[:min(len(cells), 3)]
	return headings > 0 && repeated == headings || slices.ContainsFunc(below, func(row Row) bool {
		return slices.ContainsFunc(row.Cells[:min(len(row.Cells), 3)], func(other string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return akin(name, other) })
		})
	})
}

func akin(name, other string) bool {
	if name == other || len(name) < 5 || !isSureHeading(name) {
		return name == other && name != ""
	}
	ending, ok := strings.CutPrefix(other, name[:len(name)-1])
	if last := name[len(name)-1]; last == '1' || last == '2' {
		_, isCount := smallWhole(ending)
		return ok && isCount
	}
	return ok && len(ending) == 1 && unicode.IsLetter(rune(ending[0]))
}

// namesBelow returns what stands in the first two columns below a row, far beyond the sample.
func (r *Reader) namesBelow(at int) map[string]bool {
	row, lines := r.sample[at], source.LinesOf(r.Source.Head())
	cut, names := splitter{separator: r.separator, oneLine: true}, map[string]bool{}
	var cells []string
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if cells, _ = cut.split(line, cells[:0]); lines.Number > row.Line && !slices.Equal(cells, row.Cells) {
			for _, name := range cells[:min(len(cells), 2)] {
				names[name] = true
			}
		}
	}
	return names
}

// recursLater gives a row such as "ID1 ID2", which are genes, the benefit of the doubt.
func (r *Reader) recursLater(at int) bool {
	below, cells := r.namesBelow(at), r.sample[at].Cells
	return slices.ContainsFunc(cells[:min(len(cells), 2)], func(name string) bool { return name != "" && !IsNumber(name) && below[name] })
}

// isFromPandas tells pandas' header "0,1" from the first pair of a network whose
// proteins are numbered from 0, and so leave no gaps.
func (r *Reader) isFromPandas(at int) bool {
	if row := r.sample[at]; !row.numbersColumns() || row.Cell(0) == "" {
		return row.numbersColumns()
	}
	below, largest, hasWords := r.namesBelow(at), 0.0, false
	for name := range below {
		number, isNumber := ParseNumber(name)
		largest, hasWords = max(largest, number), hasWords || !isNumber && name != ""
	}
	return !below["0"] && (hasWords || r.separator != space && int(largest) > 2*len(below))
}

// overNumbers reports whether the row has words above columns of numbers. Names
// may be numbers too, so among the first two columns one alone says little.
func (r *Reader) overNumbers(at int) bool {
	cells, below := r.sample[at].Cells, data(r.sample[at+1:])
	if slices.ContainsFunc(cells, IsFraction) {
		return false
	}
	found := 0
	for column, cell := range cells {
		if IsNumberOrMissing(cell) || !below.AnyIn(column, IsNumber) ||
			below.AnyIn(column, func(text string) bool { return text != cell && !IsNumberOrMissing(text) }) {
			continue
		}
		if found++; found > 1 || column >= 2 || len(below) >= fewRows {
			return true
		}
	}
	return false
}

// fewRows is the number of rows under which a row may be unlike them all by chance.
const fewRows = 10

var (
	word       = regexp.MustCompile(`^[\pL][\pL _.()/-]*\d?$`)
	plainWord  = regexp.MustCompile(`^\pL\p{Ll}{2,}$`)
	systematic = regexp.MustCompile(`\d{3}|^[A-Z]\d[A-Z\d]{3}\d`)
	sideMark   = regexp.MustCompile(`[_ ]([A-Za-z]|\d+)$`)
	lowerCase  = regexp.MustCompile(`\p{Ll}`)
)

// standsOut reports whether a row without a known heading is a header all the
// same, because it is unlike every row below it.
func (r *Reader) standsOut(at int) bool {
	row, below := r.sample[at], data(r.sample[at+1:])
	if len(below) == 0 || r.recurs(at) || slices.ContainsFunc(row.Cells, IsFraction) {
		return false
	}
	if row.Cell(0) == "" && row.filled() > 1 && below[0].Cell(0) != "" || r.overNumbers(at) {
		return true
	}
	first := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })
	areWords := plainWord.MatchString(row.Cell(first)) && plainWord.MatchString(row.Cell(first+1)) && len(below) >= fewRows
	// Each test finds something that headings have and no name has. Between two plain words, one may show it.
	return slices.ContainsFunc([]func(string) bool{
		func(cell string) bool { return len(cell) <= 2 && !IsNumber(cell) },
		func(cell string) bool { return len(below) >= fewRows && IsNumber(cell) }, // the counts of nodes and edges
		sideMark.MatchString,
		func(cell string) bool {
			return word.MatchString(cell) && lowerCase.MatchString(strings.Replace(cell, "orf", "", 1))
		},
		func(cell string) bool {
			return len(below) >= fewRows && !systematic.MatchString(cell) && !strings.ContainsAny(cell, "3456789") && !IsNumber(cell)
		},
	}, func(test func(string) bool) bool {
		unlike := func(column int) bool { return test(row.Cell(column)) && !below.AnyIn(column, test) }
		return unlike(first) && (row.filled() == 1 || unlike(first+1)) || areWords && (unlike(first) || unlike(first+1))
	})
}

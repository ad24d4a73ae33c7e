package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ppilab/ppilab/framework/input/source"
)

const (
	// Words that only headings are made of.
	sureWords = `proteins?|genes?|interactors?|baits?|preys?|nodes?|source|target|partners?|symbols?|names?|uniprot(kb)?|ensembl|entrez|` +
		`accessions?|identifiers?|locus|official|systematic|complex(es)?|clusters?|members?|subunits?|terms?|domains?|pfam|` +
		`alias(es)?|synonyms?|orthologu?e?s?|query|subject|weights?|scores?|confidence|evidence|interactions?|vertex|entry|` +
		`kinase|substrate|ligand|receptor|regulator|molecule|participant|entity|orfs?$`
	// Words that are genes too (SRC, DST, ID1, to), or that only qualify others.
	unsureWords = `ids?|src|dst|from|to|orf|go|first|second|left|right|stable|string|preferred|type|ref|acc|list|human|yeast|mouse|` +
		`prot|hit|tf|head|tail|col(umn)?|var|hgnc|ens[gp]`
)

var (
	headingKey = regexp.MustCompile(`^((` + sureWords + `|` + unsureWords + `)[ab12xy]?)+$`)
	sureWord   = regexp.MustCompile(sureWords)
)

// headingScore is 2 for a cell that can only be a heading, 1 for one that may be.
func headingScore(cell string) int {
	if len(cell) >= maxHeading {
		return 0
	}
	switch key := Key(cell); {
	case !headingKey.MatchString(key):
		return 0
	case sureWord.MatchString(key):
		return 2
	}
	return 1
}

// IsHeading reports whether the text is made of the words that head columns.
func IsHeading(text string) bool { return headingScore(text) > 0 }

// LooksLikeHeader reports whether the current row has words in both columns that
// only head columns, and that the table's first names do not start with.
func (r *Reader) LooksLikeHeader(one, other int) bool {
	first := r.Text(one)
	return headingScore(first) == 2 && headingScore(r.Text(other)) == 2 &&
		!r.Sample().AnyIn(one, func(name string) bool { return name != first && strings.HasPrefix(name, first[:3]) })
}

// namedHeader returns the position of the row near the top that reads most like
// a header, or [None].
func (r *Reader) namedHeader(columns int) int {
	best, bestScore := None, 1
	for at, row := range r.sample[:r.top()] {
		if row.Width() < columns-1 || row.filled() < min(2, columns) || r.separator == space && row.Width() > columns {
			continue
		}
		if row.isMeasured() {
			continue
		}
		score := 0
		for _, cell := range row.Cells {
			score += headingScore(cell)
		}
		if !row.hasSureWord() && (at > r.first || slices.ContainsFunc(row.Cells, IsNumber) || row.Cell(0) == row.Cell(1)) {
			continue
		}
		if row.comment && (score < 4 || at > r.first) || at > r.first && score < 3 && row.filled() == r.sample[r.first].filled() {
			continue
		}
		if score > bestScore && (r.overNumbers(at) || !r.recurs(at)) {
			best, bestScore = at, score
		}
	}
	return best
}

// isMeasured reports whether the row has an identifier and a fraction, so that
// words such as "protein kinase" describe it and head nothing.
func (r Row) isMeasured() bool {
	return strings.ContainsFunc(r.Cell(0), unicode.IsDigit) && !IsHeading(r.Cell(0)) && slices.ContainsFunc(r.Cells, IsFraction)
}

func (r Row) hasSureWord() bool {
	return slices.ContainsFunc(r.Cells, func(cell string) bool { return headingScore(cell) == 2 })
}

// recurs reports whether the rows below use the row's names, or their like, as
// data: "gene1" is no heading above "gene7".
func (r *Reader) recurs(at int) bool {
	cells := r.sample[at].Cells
	names := cells[:min(len(cells), 3)]
	return slices.ContainsFunc(data(r.sample[at+1:]), func(below Row) bool {
		return !slices.Equal(below.Cells, cells) && slices.ContainsFunc(below.Cells[:min(len(below.Cells), 3)], func(other string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return akin(name, other) })
		})
	})
}

// recursLater is [Reader.recurs] for the very names, and far beyond the sample. It
// gives a row such as "ID1 ID2", which are genes, the benefit of the doubt.
func (r *Reader) recursLater(at int) bool {
	row, lines := r.sample[at], source.LinesOf(r.Source.Head())
	names := slices.DeleteFunc([]string{row.Cell(0), row.Cell(1)}, func(name string) bool { return name == "" || IsNumber(name) })
	cut := splitter{separator: r.separator, oneLine: true}
	var cells []string
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if lines.Number <= row.Line || !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(line, name) }) {
			continue
		}
		cells, _ = cut.split(line, cells[:0])
		if !slices.Equal(cells, row.Cells) && slices.ContainsFunc(cells[:min(len(cells), 2)], func(cell string) bool { return slices.Contains(names, cell) }) {
			return true
		}
	}
	return false
}

func akin(name, other string) bool {
	if name == other || len(name) < 5 || headingScore(name) < 2 {
		return name == other && name != ""
	}
	ending, ok := strings.CutPrefix(other, name[:len(name)-1])
	if last := name[len(name)-1]; last == '1' || last == '2' {
		_, isCount := smallWhole(ending)
		return ok && isCount
	}
	return ok && len(ending) == 1 && unicode.IsLetter(rune(ending[0]))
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
		if IsNumber(cell) || IsMissing(cell) || !below.AnyIn(column, IsNumber) ||
			below.AnyIn(column, func(text string) bool { return text != cell && !IsNumber(text) && !IsMissing(text) }) {
			continue
		}
		if found++; found > 1 || column >= 2 || len(below) >= 10 {
			return true
		}
	}
	return false
}

var (
	word       = regexp.MustCompile(`^[\pL][\pL _.()/-]*\d?$`)
	systematic = regexp.MustCompile(`\d{3}|^[A-Z]\d[A-Z\d]{3}\d`)
	sideMark   = regexp.MustCompile(`[_ ]([A-Za-z]|\d+)$`)
	lowerCase  = regexp.MustCompile(`\p{Ll}`)
)

// numbersColumns reports whether the row is ",0,1,…", which pandas writes above
// an index and columns without names.
func (r Row) numbersColumns() bool {
	for column, cell := range r.Cells[1:] {
		if cell != strconv.Itoa(column) {
			return false
		}
	}
	return r.Cell(0) == "" && len(r.Cells) > 1
}

// standsOut reports whether a row without a known heading is a header all the
// same, because it is unlike every row below it.
func (r *Reader) standsOut(at int) bool {
	row, below := r.sample[at], data(r.sample[at+1:])
	if row.numbersColumns() {
		return true
	}
	if len(below) == 0 || r.recurs(at) || slices.ContainsFunc(row.Cells, IsFraction) {
		return false
	}
	if row.Cell(0) == "" && row.filled() > 1 || r.overNumbers(at) {
		return true
	}
	// Each test finds something that both headings have and no name has.
	for _, test := range []func(string) bool{
		func(cell string) bool { return len(cell) <= 2 && !IsNumber(cell) },
		// pandas numbers its columns, and some programs start with the counts of nodes and edges.
		func(cell string) bool { return cell == "0" || cell == "1" || len(below) >= 10 && IsNumber(cell) },
		func(cell string) bool { return strings.ContainsAny(cell, "_ ") && sideMark.MatchString(cell) },
		func(cell string) bool {
			return word.MatchString(cell) && lowerCase.MatchString(strings.Replace(cell, "orf", "", 1))
		},
		func(cell string) bool {
			return len(below) >= 10 && !systematic.MatchString(cell) && !strings.ContainsAny(cell, "3456789")
		},
	} {
		unlike := func(column int) bool { return test(row.Cell(column)) && !below.AnyIn(column, test) }
		if unlike(0) && (row.Width() == 1 || unlike(1)) && (!IsNumber(row.Cell(0)) || !below.MostIn(0, IsNumber)) {
			return true
		}
	}
	return false
}

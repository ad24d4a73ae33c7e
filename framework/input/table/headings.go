package table

import (
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// The closed vocabulary of headings. A heading is known only if its whole [Key] is made of these words.
const (
	// NameWords are the words of a heading over proteins' names, as a regular expression.
	NameWords = sureNameWords + `|` + unsureNameWords

	sureNameWords = `proteins?|genes?|interactors?|nodes?|partners?|symbols?|names?|uniprot(kb)?|swissprot|ensembl|entrez|refseq|` +
		`accessions?|identifiers?|locus|official|systematic|vertex|entry|molecule|participant|entity|majority|orfs?$`
	// These are genes too (ID1, ORF1), or only qualify others.
	unsureNameWords = `ids?|idx|orf|yorf|accs?|ac|prot|item|stable|string|preferred|primary|standard|common|human|yeast|mouse|hgnc|ncbi|ens[gp]|tag`

	sureWords = sureNameWords + `|baits?|preys?|source|target|complex(es)?|clusters?|modules?|community|members?|subunits?|terms?|domains?|pfam|` +
		`alias(es)?|synonyms?|orthologu?e?s?|query|subject|weights?|scores?|confidence|evidence|interactions?|description|` +
		`kinase|substrate|ligand|receptor|regulator`
	unsureWords = unsureNameWords + `|src|dst|from|to|go|first|second|left|right|type|ref|list|hit|tf|head|tail|col(umn)?|var`
)

// Whole returns a test of whether a heading's whole [Key] matches a regular expression.
func Whole(pattern string) func(heading string) bool {
	// Compiling them all would slow the start of every process.
	whole := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
	return func(heading string) bool { return len(heading) < maxHeading && whole().MatchString(Key(heading)) }
}

var (
	// IsHeading reports whether the text is made of the words that head columns.
	IsHeading = Whole(`((` + sureWords + `|` + unsureWords + `)[ab12xy]?)+`)
	// NamesProteins reports whether a heading is one of a column of proteins, such as "Gene symbol".
	NamesProteins = Whole(`(` + NameWords + `)+`)

	hasSureWord = Whole(`.*(` + sureWords + `).*`)
	// isMadeUp knows the headings that pandas, R, polars and pyarrow give to columns without one.
	isMadeUp = Whole(`(v|x|f|col|column|var|unnamed)?\d*`)
)

// isSureHeading reports whether the text is a heading that no protein is called.
func isSureHeading(text string) bool { return IsHeading(text) && hasSureWord(text) }

// Heading returns a column's heading, or "".
func (r *Reader) Heading(column int) string { return Row{Cells: r.header}.Cell(column) }

// Headed returns the columns whose headings pass the test.
func (r *Reader) Headed(test func(heading string) bool) (columns []int) {
	for column, heading := range r.header {
		if test(heading) {
			columns = append(columns, column)
		}
	}
	return columns
}

// FirstHeaded returns the first of [Reader.Headed], or [None].
func (r *Reader) FirstHeaded(test func(heading string) bool) int {
	return slices.IndexFunc(r.header, test)
}

// Unheaded reports whether no heading says anything, so that only positions do.
func (r *Reader) Unheaded() bool { return len(r.Headed(isMadeUp)) == len(r.header) }

// numbersColumns reports whether the row is "0,1,…" or ",0,1,…", which pandas
// writes above columns without names, and above an index.
func (r Row) numbersColumns() bool {
	cells := r.Cells[:r.Width()]
	if r.Cell(0) == "" {
		cells = cells[1:]
	}
	for column, cell := range cells {
		if cell != strconv.Itoa(column) {
			return false
		}
	}
	return r.Width() > 1
}

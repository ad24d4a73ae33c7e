// Package sequences reads protein sequences, from FASTA or from a table with a column headed sequence.
package sequences

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// FASTA is the name of the format.
const FASTA = "fasta"

const (
	// maxLength is twice that of the longest known protein.
	maxLength = 100_000
	// The letters A, C, G, T, U and N are about a quarter of a protein's, and nearly all of a gene's.
	nucleotideShare = 0.9
)

// A Record is one sequence.
type Record struct {
	// Names are its own, and then those of its gene that the header gives.
	Names []string
	// Residues are letters in upper case.
	Residues string
}

var fastaStart = regexp.MustCompile(`^\s*([#;].*\n\s*)*>`)

// IsFASTA reports whether the source starts as FASTA does.
func IsFASTA(src *source.Source) bool {
	return src.Kind == source.Text && fastaStart.MatchString(src.Head())
}

// A collector gathers distinct records.
type collector struct {
	sheet                *tally.Sheet
	records              []Record
	byName               map[string]int
	letters, nucleotides int
	stopped              []string
}

// Read returns the records, in the file's order. No two have the same name.
func Read(src *source.Source) ([]Record, *tally.Sheet, error) {
	c := &collector{sheet: &tally.Sheet{Format: FASTA}, byName: map[string]int{}}
	read := c.readTable
	if IsFASTA(src) {
		read = c.readFASTA
	}
	switch err := read(src); {
	case c.letters > 0 && float64(c.nucleotides) > nucleotideShare*float64(c.letters):
		return nil, nil, interfaces.Invalidf("%s holds DNA or RNA; give the proteins' sequences, such as a proteome from UniProt or Ensembl's pep.all.fa", src.Name)
	case err != nil:
		return nil, nil, err
	case len(c.records) == 0:
		return nil, nil, interfaces.Invalidf("%s: no sequences; %s", src.Name, cmp.Or(c.sheet.Losses(), "it has no rows"))
	}
	c.sheet.RemarkOn("read a stop (*) inside a sequence as X", c.stopped)
	return c.records, c.sheet, nil
}

// geneTag finds a gene in the headers of UniProt, Ensembl and NCBI.
var geneTag = regexp.MustCompile(`(?:\sGN=|\sgene:|\sgene_symbol:|\[gene=|\[locus_tag=|\[GeneID=)([^\s\]]+)`)

func (c *collector) readFASTA(src *source.Source) error {
	var header string
	var residues []byte
	start, lines := 0, src.Lines()
	failure := func(line int, err error) error { return interfaces.Invalidf("%s, line %d: %w", src.Name, line, err) }
	finish := func() error {
		if start == 0 {
			return nil
		}
		words := strings.Fields(header)
		if len(words) == 0 {
			return failure(start, errors.New("the sequence has no name; write one after the >"))
		}
		called := words[:1:1]
		for _, match := range geneTag.FindAllStringSubmatch(header, -1) {
			called = append(called, match[1])
		}
		c.sheet.Rows++
		if err := c.add(called, residues); err != nil {
			return failure(start, err)
		}
		return nil
	}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		var err error
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, ">"):
			if err := finish(); err != nil {
				return err
			}
			header, residues, start = line[1:], residues[:0], lines.Number
		case !strings.HasPrefix(line, ";") && !strings.HasPrefix(line, "#"):
			if residues, err = c.appendResidues(residues, line); err != nil {
				return failure(lines.Number, err)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return finish()
}

var layout = &table.Layout{Name: "sequences", Columns: []table.Column{
	{Role: "name", Headings: names.Headings},
	{Role: "sequence", Headings: []string{"sequence", "sequences", "seq", "protein_sequence"}},
}}

func (c *collector) readTable(src *source.Source) error {
	r, err := table.Open(src)
	if err != nil {
		return err
	}
	if c.sheet = r.Tally; !r.Match(layout) {
		return r.Invalidf("it is neither FASTA, whose first line starts with >, nor a table with columns headed protein and sequence")
	}
	return r.Each(func() error {
		name, err := r.Required(r.Column("name"))
		if err != nil {
			return err
		}
		residues, err := c.appendResidues(nil, r.Text(r.Column("sequence")))
		if err == nil {
			err = c.add([]string{name}, residues)
		}
		if err != nil {
			return r.Errorf("%w", err)
		}
		return nil
	})
}

// appendResidues adds a line's letters and stops, without spaces, numbers and an alignment's gaps.
func (c *collector) appendResidues(residues []byte, line string) ([]byte, error) {
	if len(residues) == 0 && (table.IsMissing(line) || line == "Sequence unavailable") { // the last is BioMart's
		return residues, nil
	}
	for _, letter := range line {
		if 'a' <= letter && letter <= 'z' {
			letter -= 'a' - 'A'
		} else if letter == '_' { // as some programs write a stop
			letter = '*'
		}
		switch {
		case 'A' <= letter && letter <= 'Z' || letter == '*':
			residues, c.letters = append(residues, byte(letter)), c.letters+1
			if strings.IndexByte("ACGTUN", byte(letter)) >= 0 {
				c.nucleotides++
			}
		case !strings.ContainsRune("0123456789-. \t\u00a0", letter):
			return nil, fmt.Errorf("%q is no amino acid; a line with a name starts with >", letter)
		}
	}
	if len(residues) > maxLength {
		return nil, fmt.Errorf("a sequence is longer than the limit of %s residues, and so no protein", tally.Number(maxLength))
	}
	return residues, nil
}

func (c *collector) add(called []string, letters []byte) (err error) {
	for i := range called {
		if called[i], err = names.Clean(called[i]); err != nil {
			return err
		}
	}
	name, residues := called[0], strings.TrimRight(string(letters), "*")
	if strings.Contains(residues, "*") {
		residues, c.stopped = strings.ReplaceAll(residues, "*", "X"), append(c.stopped, name)
	}
	switch earlier, repeated := c.byName[name]; {
	case residues == "":
		c.sheet.Drop("names without a sequence", 1)
	case repeated && c.records[earlier].Residues != residues:
		return fmt.Errorf("%s has two different sequences; keep one, such as the longest isoform", tally.Quote(name))
	case repeated:
		c.sheet.Drop("repeated sequences", 1)
	case len(c.records) == names.MaxProteins:
		return names.ErrTooMany
	default:
		c.byName[name], c.records = len(c.records), append(c.records, Record{called, residues})
	}
	return nil
}

package annotations

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// familyID matches the accession of a Pfam or InterPro family.
var familyID = regexp.MustCompile(`^(PF\d{5}|IPR\d{6})`)

var isEvidenceHeading = table.Whole(`evidence(code)?|qualifier|aspect`)

var termHeadings = []string{"term", "go_id", "go_term", "go", "term_id", "domain", "pfam", "family", "terms", "domains"}

// readPlain reads a table of the user's own making. Its columns are told by
// their content where that is distinctive, as GO ids and evidence codes are.
func (c *collector) readPlain(o Options) error {
	r := c.r
	r.Tally.Format = Plain
	if err := r.Plain(); err != nil {
		return err
	}
	protein, terms, err := plainColumns(r, o)
	if err != nil {
		return err
	}
	r.Uses("proteins", protein)
	r.Uses("terms", terms...)
	hasGO := !o.Domains && slices.ContainsFunc(terms, func(column int) bool { return r.Sample().AnyIn(column, goID.MatchString) })
	at := &columns{
		protein: protein, aspect: table.None,
		symbol: r.Find("symbol", "gene_symbol", "gene_name"), synonyms: r.Find("synonyms"),
		taxon: r.Find("taxon", "tax_id", "taxon_id"), termName: r.Find("term_name", "go_name", "go_term_name"),
	}
	for column := range r.Columns() {
		if column == at.protein || column == at.symbol || column == at.synonyms || slices.Contains(terms, column) {
			continue
		}
		if r.Sample().MostIn(column, func(cell string) bool { return ontology.Aspect(cell) != "" }) {
			at.aspect = column
		} else if !o.Domains {
			at.qualifiers = append(at.qualifiers, column)
		}
	}
	split := splitTerms
	if hasGO {
		split = goIDs
	}
	// Without a header, a row may go on with any number of terms.
	isOpen := r.Header() == nil && (len(r.Source.Choices.Columns) == 0 || slices.Max(terms) >= r.Columns()-1) &&
		(hasGO || o.Domains && r.Sample().AnyIn(2, familyID.MatchString))
	if isOpen {
		r.Loosen()
	} else {
		r.Need(at.protein, terms[0])
	}
	at.terms = func() (found []string) {
		for _, column := range terms {
			found = append(found, split(r.Text(column))...)
		}
		for column := r.Columns(); isOpen && column < r.Width(); column++ {
			found = append(found, split(r.Text(column))...)
		}
		return found
	}
	return r.Each(func() error { return c.addRow(at) })
}

// plainColumns knows the columns of the proteins and of their terms, or asks for them.
func plainColumns(r *table.Reader, o Options) (protein int, terms []int, err error) {
	chosen, err := r.Chosen()
	if err != nil {
		return table.None, nil, err
	} else if len(chosen) > 1 {
		return chosen[0], chosen[1:], nil
	}
	terms = termColumns(r, o)
	protein = names.Column(r, terms...)
	others := slices.DeleteFunc(r.Holding(table.Words, table.Wholes, table.Lists), func(column int) bool { return column == protein || slices.Contains(terms, column) })
	if words := slices.DeleteFunc(slices.Clone(others), func(column int) bool { return r.Holds(column) == table.Wholes }); len(terms) == 0 && len(words) == 1 {
		terms, others = words, nil // of the user's own
	} else if len(terms) == 0 && len(others) == 1 {
		terms, others = others, nil
	}
	// Without a heading, the proteins are in the first column, unless that only names a database.
	sample := r.Sample()
	isRival := func(column int) bool {
		return column < terms[0] && (!r.Unheaded() || len(sample.Values(protein)) == 1 && len(sample.Values(column)) > 1)
	}
	if len(chosen) > 0 || len(terms) == 0 || protein == table.None || isEvidenceHeading(r.Heading(protein)) ||
		!table.NamesProteins(r.Heading(protein)) && slices.ContainsFunc(others, isRival) {
		return table.None, nil, r.Ask("it is unclear which columns hold the proteins and their terms; choose with %s, by heading or number",
			r.ColumnsFlag("PROTEIN,TERM"))
	}
	return protein, terms, nil
}

// termColumns returns the columns that hold GO's or the families' ids, or are headed as terms.
func termColumns(r *table.Reader, o Options) (columns []int) {
	pattern, sample := goID, r.Sample()
	if o.Domains {
		pattern = familyID
	}
	named := r.Find(termHeadings...)
	if sample.AnyIn(named, pattern.MatchString) {
		return []int{named}
	}
	for column := range r.Columns() {
		if sample.AnyIn(column, pattern.MatchString) {
			columns = append(columns, column)
		}
	}
	if columns == nil && named != table.None {
		return []int{named}
	}
	return columns
}

// readGMT reads one term a line. Its GO id may be anywhere in the first two cells.
func (c *collector) readGMT(o Options) error {
	return c.r.EachSet(o.Index.Knows, func(name, description string, members []string) error {
		term := interfaces.Term{ID: cmp.Or(goID.FindString(name), goID.FindString(description), name), Name: name}
		if term.ID == name && goID.MatchString(name) {
			term.Name = description
		}
		for _, member := range members {
			if !names.IsPlaceholder(member) {
				entity, _ := c.entity(member, "")
				c.link(entity, term, false)
			}
		}
		return nil
	})
}

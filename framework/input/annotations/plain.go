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

var termHeadings = []string{"term", "go_id", "go_term", "go", "term_id", "domain", "pfam", "family", "terms", "domains"}

// readPlain reads a table of the user's own making. Its columns are told by
// their content where that is distinctive, as GO ids and evidence codes are.
func (c *collector) readPlain(o Options) error {
	r := c.r
	r.Tally.Format = Plain
	if err := r.Plain(); err != nil {
		return err
	}
	terms, hasGO := termColumns(r, o)
	at := &columns{
		protein: names.Column(r, terms...), aspect: table.None,
		symbol: r.Find("symbol", "gene_symbol", "gene_name"), synonyms: r.Find("synonyms"),
		taxon: r.Find("taxon", "tax_id"), termName: r.Find("term_name", "go_name", "go_term_name"),
	}
	if len(terms) == 0 {
		return r.Lacks("term")
	} else if at.protein == table.None {
		return r.Lacks("protein")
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
	isOpen := r.Header() == nil && (hasGO || o.Domains && r.Sample().AnyIn(2, familyID.MatchString))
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

// termColumns returns the columns that hold terms, and whether those are GO ids.
func termColumns(r *table.Reader, o Options) (columns []int, hasGO bool) {
	pattern, sample := goID, r.Sample()
	if o.Domains {
		pattern = familyID
	}
	named := r.Find(termHeadings...)
	if sample.AnyIn(named, pattern.MatchString) {
		return []int{named}, !o.Domains
	}
	for column := range r.Columns() {
		if sample.AnyIn(column, pattern.MatchString) {
			columns = append(columns, column)
		}
	}
	if len(columns) > 0 {
		return columns, !o.Domains
	}
	if named != table.None {
		return []int{named}, false
	}
	// Terms of the user's own stand in the first column that is not the proteins'.
	if other := names.Column(r, names.Column(r)); other != table.None {
		return []int{other}, false
	}
	return nil, false
}

// readGMT reads one term a line. Its GO id may be anywhere in the first two cells.
func (c *collector) readGMT() error {
	return c.r.EachSet(func(name, description string, members []string) error {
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

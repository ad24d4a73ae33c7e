package annotations

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// The roles of columns.
const (
	protein   table.Role = "protein"
	prefixed  table.Role = "prefixed protein"
	symbol    table.Role = "symbol"
	synonyms  table.Role = "synonyms"
	taxon     table.Role = "taxon"
	goTerms   table.Role = "go"
	families  table.Role = "families"
	termName  table.Role = "name"
	aspect    table.Role = "aspect"
	qualifier table.Role = "qualifier"
	evidence  table.Role = "evidence"
	analysis  table.Role = "analysis"
	// HMMER names a target and a query, each with an accession.
	target, targetAccession table.Role = "target", "target accession"
	query, queryAccession   table.Role = "query", "query accession"
	// Other columns serve only to recognise a format.
	mark table.Role = "mark"
)

// A format is a program's or a database's table of annotations.
type format struct{ table.Layout }

func (f *format) has(role table.Role) bool {
	return slices.ContainsFunc(f.Columns, func(c table.Column) bool { return c.Role == role })
}

var (
	aspectLetter = regexp.MustCompile(`^[PFC]$`)
	ecoID        = regexp.MustCompile(`^ECO:\d+$`)
	whole        = regexp.MustCompile(`^\d+$`)
	decimal      = regexp.MustCompile(`^-?\d+[.,]\d$`)
	word         = regexp.MustCompile(`^-$|^\S*[A-Za-z]`)
)

var formats = []*format{
	{table.Layout{Name: "gaf", OneLine: true, Telltale: true, Columns: []table.Column{
		{Role: protein, At: 2}, {Role: symbol, At: 3}, {Role: qualifier, At: 4},
		{Role: goTerms, At: 5, Like: goID}, {Role: evidence, At: 7}, {Role: aspect, At: 9, Like: aspectLetter},
		{Role: synonyms, At: 11}, {Role: taxon, At: 13},
	}}},
	// GPAD 2, which has the database and the id in one column, and then GPAD 1.
	{table.Layout{Name: "gpad", OneLine: true, Columns: []table.Column{
		{Role: prefixed, At: 1, Like: regexp.MustCompile(`^\w+:`)}, {Role: qualifier, At: 2, Like: regexp.MustCompile(`^(NOT)?$`)},
		{Role: goTerms, At: 4, Like: goID}, {Role: evidence, At: 6, Like: ecoID},
	}}},
	{table.Layout{Name: "gpad", OneLine: true, Columns: []table.Column{
		{Role: protein, At: 2}, {Role: qualifier, At: 3}, {Role: goTerms, At: 4, Like: goID}, {Role: evidence, At: 6, Like: ecoID},
	}}},
	// SGD's go_slim_mapping.tab.
	{table.Layout{Name: "sgd-slim", OneLine: true, Telltale: true, Columns: []table.Column{
		{Role: protein, At: 1}, {Role: symbol, At: 2}, {Role: synonyms, At: 3, Like: regexp.MustCompile(`^(SGD:)?S\d{9}$`)},
		{Role: aspect, At: 4, Like: aspectLetter}, {Role: termName, At: 5}, {Role: goTerms, At: 6},
	}}},
	// eggNOG-mapper's .annotations. Its preferred name is an orthologue's, so no symbol.
	{table.Layout{Name: "eggnog", OneLine: true, Columns: []table.Column{
		{Role: protein, Headings: []string{"query", "query_name"}},
		{Role: mark, Headings: []string{"seed_ortholog", "seed_eggNOG_ortholog"}},
		{Role: goTerms, Headings: []string{"GOs", "GO_terms"}},
		{Role: families, Headings: []string{"PFAMs"}, Optional: true},
	}}},
	{table.Layout{Name: "interproscan", OneLine: true, Telltale: true, Columns: []table.Column{
		{Role: protein, At: 1}, {Role: mark, At: 2, Like: regexp.MustCompile(`^[0-9a-fA-F]{32}$`)},
		{Role: analysis, At: 4}, {Role: families, At: 5}, {Role: goTerms, At: 14, Optional: true},
	}}},
	// HMMER's --domtblout, then its --tblout.
	{table.Layout{Name: "hmmer", OneLine: true, Columns: []table.Column{
		{Role: target, At: 1}, {Role: targetAccession, At: 2, Like: word}, {Role: analysis, At: 3, Like: whole},
		{Role: query, At: 4}, {Role: queryAccession, At: 5, Like: word}, {Role: mark, At: 21, Like: whole},
	}}},
	{table.Layout{Name: "hmmer", OneLine: true, Columns: []table.Column{
		{Role: target, At: 1}, {Role: targetAccession, At: 2, Like: word}, {Role: query, At: 3},
		{Role: queryAccession, At: 4, Like: word}, {Role: analysis, At: 6, Like: decimal}, {Role: mark, At: 18, Like: whole},
	}}},
}

// notFamilies matches InterProScan's analyses that find features, such as
// disorder or a signal peptide, which unrelated proteins share.
var notFamilies = regexp.MustCompile(`^(?i:coils|mobidb|phobius|tmhmm|signalp|deeptmhmm|tmbed)`)

func (c *collector) readFormat(f *format, o Options) error {
	r := c.r
	at := &columns{
		protein: r.Column(protein), symbol: r.Column(symbol), synonyms: r.Column(synonyms), taxon: r.Column(taxon),
		termName: r.Column(termName), aspect: r.Column(aspect), qualifiers: []int{r.Column(qualifier), r.Column(evidence)},
	}
	if at.isPrefixed = f.has(prefixed); at.isPrefixed {
		at.protein = r.Column(prefixed)
	}
	terms, family, analyses := r.Column(goTerms), r.Column(families), r.Column(analysis)
	switch {
	case !o.Domains && terms != table.None:
		at.terms = func() []string { return goIDs(r.Text(terms)) }
	case !o.Domains:
		return r.Invalidf("a table from HMMER holds domains, not GO terms; pass it as --domains")
	case f.has(target):
		orientHMMER(r, at, o.Index)
		family = at.termName
	case family == table.None:
		return r.Invalidf("this %s file holds GO terms, not domains; pass it as --go", f.Name)
	default:
		at.terms = func() []string {
			if notFamilies.MatchString(r.Text(analyses)) {
				return nil
			}
			return splitTerms(r.Text(family))
		}
	}
	if r.Uses("proteins", at.protein); o.Domains {
		r.Uses("domains", family)
	} else {
		r.Uses("terms", terms)
	}
	return r.Each(func() error { return c.addRow(at) })
}

// orientHMMER finds the protein's side: the query for hmmscan, and the target
// for hmmsearch. A family is known by its accession if it has one.
func orientHMMER(r *table.Reader, at *columns, index *names.Index) {
	sample := r.Sample()
	// Families have accessions, and proteins are in the network.
	evidence := func(protein, accession table.Role) int {
		return sample.Count(func(row table.Row) bool { return index.Knows(row.Cell(r.Column(protein))) }) +
			sample.Count(func(row table.Row) bool { return row.Cell(r.Column(accession)) != "-" })
	}
	family, accession := r.Column(target), r.Column(targetAccession)
	if at.protein = r.Column(query); evidence(target, queryAccession) > evidence(query, targetAccession) {
		at.protein, family, accession = r.Column(target), r.Column(query), r.Column(queryAccession)
	}
	at.termName = family
	at.terms = func() []string {
		if text := r.Text(accession); text != "-" {
			return splitTerms(text)
		}
		return []string{r.Text(family)}
	}
}

var versionedPfam = regexp.MustCompile(`^(PF\d{5})\.\d+$`)

// splitTerms returns the terms in a cell, with Pfam's release numbers removed.
func splitTerms(cell string) []string {
	var terms []string
	for term := range strings.FieldsFuncSeq(cell, func(c rune) bool {
		return c == ';' || c == '|' || c == ',' && !strings.Contains(cell, " ")
	}) {
		if term = strings.TrimSpace(term); !table.IsMissing(term) {
			terms = append(terms, versionedPfam.ReplaceAllString(term, "$1"))
		}
	}
	return terms
}

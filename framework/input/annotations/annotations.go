// Package annotations reads which proteins have which terms, of the Gene
// Ontology or of domain families, and turns that into term sets.
package annotations

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// Plain is the format of a table with a protein and its terms in each row.
const Plain = "terms"

// Formats returns the formats that can be asked for. GMT is only ever recognised,
// so that asking for it for complexes does not affect the annotations beside them.
func Formats() []string { return append([]string{Plain}, table.Names(formats)...) }

// Options say how to read a file.
type Options struct {
	// Format overrides recognition, if it is one of [Formats].
	Format string
	// Domains reads domain families instead of GO terms.
	Domains bool
	// Taxon is the species to take from a file that mixes several.
	Taxon string
	// Index, if set, helps to tell the proteins' column from the families'.
	Index *names.Index
}

// Annotations are what a file held.
type Annotations struct {
	Entities []names.Entity
	// Terms have the names and aspects that the file gives, if any.
	Terms []interfaces.Term
	links []link
}

// A link annotates an entity with a term.
type link struct {
	entity, term int32
	// fromInteraction marks the evidence code IPI: inferred from an interaction.
	fromInteraction bool
}

func (l link) evidence() string {
	if l.fromInteraction {
		return "IPI"
	}
	return ""
}

// Read reads annotations, without the rows that deny a term or say that nothing is known.
func Read(r *table.Reader, o Options) (*Annotations, error) {
	c := &collector{r: r, entities: map[string]int32{}, terms: map[string]int32{}, seen: map[link]bool{}}
	if err := c.read(o); err != nil {
		return nil, err
	}
	chosen, err := c.census.ChooseBeside(o.Taxon, r.Tally)
	if err != nil {
		return nil, r.Invalidf("%w", err)
	}
	c.keepSpecies(chosen)
	if len(c.links) == 0 {
		return nil, r.Invalidf("no annotations in %d rows; %s", r.Tally.Rows, cmp.Or(r.Tally.Losses(), "check the file's columns"))
	}
	return &c.Annotations, nil
}

// Matches reports whether the table is in one of the formats with a layout.
func Matches(r *table.Reader) bool {
	_, found, _ := table.Choose(r, formats, "")
	return found
}

// HasTerms reports whether a plain table has a column headed as terms, or a GO id or a family's in most rows.
func HasTerms(r *table.Reader) bool {
	if r.Columns() < 2 {
		return false
	}
	return r.Find(termHeadings...) != table.None || r.Sample().Most(func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return goID.MatchString(cell) || familyID.MatchString(cell) })
	})
}

// HasGO reports whether any of a table's first rows holds a GO id.
func HasGO(r *table.Reader) bool {
	return r.Sample().Count(func(row table.Row) bool { return slices.ContainsFunc(row.Cells, goID.MatchString) }) > 0
}

// A collector gathers annotations.
type collector struct {
	Annotations
	r               *table.Reader
	entities, terms map[string]int32
	seen            map[link]bool
	census          species.Census
	taxa            []string // by entity
}

func (c *collector) read(o Options) error {
	if o.Format == Plain || len(c.r.Source.Choices.Columns) > 0 {
		return c.readPlain(o)
	}
	f, found, err := table.Choose(c.r, formats, o.Format)
	switch {
	case err != nil:
		return err
	case found:
		return c.readFormat(f, o)
	case c.r.LooksLikeGMT() && !c.r.Sample().Most(func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells[min(2, len(row.Cells)):], goID.MatchString)
	}):
		return c.readGMT(o)
	}
	return c.readPlain(o)
}

// columns are the positions of a table's roles.
type columns struct {
	protein, symbol, synonyms, termName, aspect, taxon int
	// isPrefixed says that the database goes before each protein, as in UniProtKB:P12345.
	isPrefixed bool
	// qualifiers hold evidence codes, or the word NOT.
	qualifiers []int
	// terms returns the current row's terms.
	terms func() []string
}

var goID = regexp.MustCompile(`GO:\d{7}`)

// goIDs returns the GO ids in a cell, whatever separates them.
func goIDs(cell string) []string {
	if len(cell) == len("GO:0000000") && strings.HasPrefix(cell, "GO:") {
		return []string{cell}
	}
	return goID.FindAllString(cell, -1)
}

// addRow adds the current row's annotations.
func (c *collector) addRow(at *columns) error {
	r := c.r
	own, _, _ := strings.Cut(r.Text(at.taxon), "|") // a second taxon is a host or a parasite
	taxon, _ := c.census.Count(own, own)
	fromInteraction := false
	for _, column := range at.qualifiers {
		switch text := r.Text(column); {
		case isNoData(text):
			r.Tally.Drop("rows that say nothing is known (ND)", 1)
			return nil
		case denies(text):
			r.Tally.Drop("rows that deny a term (NOT)", 1)
			return nil
		case isFromInteraction(text):
			fromInteraction = true
		}
	}
	protein, err := r.Required(at.protein)
	if err != nil {
		return err
	}
	if at.isPrefixed {
		protein = protein[strings.IndexByte(protein, ':')+1:]
	}
	terms := at.terms()
	if len(terms) == 0 || names.IsPlaceholder(protein) {
		r.Tally.Drop("rows without a protein or a term", 1)
		return nil
	}
	entity, isNew := c.entity(table.WithoutPointZero(protein), taxon)
	if isNew {
		c.Entities[entity].Symbol = ownText(r.Text(at.symbol))
		c.Entities[entity].Synonyms = strings.Split(ownText(r.Text(at.synonyms)), "|")
	}
	for _, id := range terms {
		term := interfaces.Term{ID: id}
		if _, known := c.terms[id]; !known && len(terms) == 1 {
			term.Name, term.Aspect = r.Text(at.termName), ontology.Aspect(r.Text(at.aspect))
		}
		c.link(entity, term, fromInteraction)
	}
	return nil
}

func (c *collector) entity(id, taxon string) (entity int32, isNew bool) {
	entity, known := c.entities[id]
	if !known {
		entity = int32(len(c.Entities))
		c.entities[strings.Clone(id)] = entity
		c.Entities, c.taxa = append(c.Entities, names.Entity{ID: ownText(id)}), append(c.taxa, taxon)
	}
	return entity, !known
}

func (c *collector) link(entity int32, term interfaces.Term, fromInteraction bool) {
	t, known := c.terms[term.ID]
	if !known {
		t = int32(len(c.Terms))
		c.terms[strings.Clone(term.ID)] = t
		term.ID, term.Name = ownText(term.ID), ownText(term.Name)
		c.Terms = append(c.Terms, term)
	}
	if l := (link{entity, t, fromInteraction}); !c.seen[l] {
		c.seen[l], c.links = true, append(c.links, l)
	}
}

func ownText(text string) string { return strings.Clone(strings.ToValidUTF8(text, "\ufffd")) }

func (c *collector) keepSpecies(chosen string) {
	position, kept := make([]int32, len(c.Entities)), c.Entities[:0]
	for e, entity := range c.Entities {
		if position[e] = int32(len(kept)); species.Keeps(chosen, c.taxa[e]) {
			kept = append(kept, entity)
		}
	}
	c.r.Tally.Drop("proteins of other species", len(c.Entities)-len(kept))
	c.Entities = kept
	c.links = slices.DeleteFunc(c.links, func(l link) bool { return !species.Keeps(chosen, c.taxa[l.entity]) })
	for i, l := range c.links {
		c.links[i].entity = position[l.entity]
	}
}

// Table lists the distinct annotations in order. Of the evidence it keeps only
// what ppilab uses: IPI where that is all there is.
func (a *Annotations) Table() interfaces.Table {
	links := slices.SortedFunc(slices.Values(a.links), func(x, y link) int {
		return cmp.Or(strings.Compare(a.Entities[x.entity].ID, a.Entities[y.entity].ID),
			strings.Compare(a.Terms[x.term].ID, a.Terms[y.term].ID), strings.Compare(x.evidence(), y.evidence()))
	})
	links = slices.CompactFunc(links, func(x, y link) bool { return x.entity == y.entity && x.term == y.term })
	return interfaces.Table{
		interfaces.ColumnOf("protein", links, func(l link) string { return a.Entities[l.entity].ID }),
		interfaces.ColumnOf("term", links, func(l link) string { return a.Terms[l.term].ID }),
		interfaces.ColumnOf("evidence", links, link.evidence),
		interfaces.ColumnOf("symbol", links, func(l link) string { return a.Entities[l.entity].Symbol }),
		interfaces.ColumnOf("synonyms", links, func(l link) string { return strings.Join(a.Entities[l.entity].Synonyms, "|") }),
	}
}

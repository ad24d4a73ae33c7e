package complexes

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
)

// The roles of columns.
const (
	id    table.Role = "id"
	name  table.Role = "name"
	score table.Role = "score"
	taxon table.Role = "taxon"
	// A file may name its members in several ways.
	members  table.Role = "members"
	symbols  table.Role = "symbols"
	otherIDs table.Role = "other ids"
)

var namings = []table.Role{members, symbols, otherIDs}

// A format is a table of complexes.
type format struct {
	table.Layout
	// split returns the members in a cell. If it is nil, a cell is one member,
	// and the rows with one id make a complex.
	split func(r *table.Reader, column int) []string
}

var (
	complexHeadings = []string{"complex", "complex_name", "complex_id", "cluster", "cluster_id", "module", "community", "set", "group"}
	memberHeadings  = []string{"members", "subunits", "proteins", "genes", "member_proteins", "node_ids"}
)

var formats = []*format{
	{
		Layout: table.Layout{Name: "complexportal", OneLine: true, Columns: []table.Column{
			{Role: id, Headings: []string{"Complex ac"}},
			{Role: name, Headings: []string{"Recommended name"}, Optional: true},
			{Role: taxon, Headings: []string{"Taxonomy identifier"}, Optional: true},
			// Only the expanded list spells out the complexes within a complex.
			{Role: members, Headings: []string{"Expanded participant list", "Identifiers (and stoichiometry) of molecules in complex"}},
		}},
		split: splitParticipants,
	},
	{
		// Releases 3 to 5. The lists of one row need not align with each other.
		Layout: table.Layout{Name: "corum", Columns: []table.Column{
			{Role: id, Headings: []string{"ComplexID"}},
			{Role: name, Headings: []string{"ComplexName"}, Optional: true},
			{Role: taxon, Headings: []string{"Organism"}, Optional: true},
			{Role: members, Headings: []string{"subunits(UniProt IDs)", "subunits_uniprot_id"}},
			{Role: symbols, Headings: []string{"subunits(Gene name)"}, Optional: true},
			{Role: otherIDs, Headings: []string{"subunits(Entrez IDs)"}, Optional: true},
		}},
		split: func(r *table.Reader, column int) []string {
			subunits := strings.FieldsFunc(r.Text(column), func(c rune) bool { return c == ';' || c == ' ' })
			return slices.DeleteFunc(subunits, func(subunit string) bool { return subunit == "None" })
		},
	},
	{
		Layout: table.Layout{Name: "cyc2008", Columns: []table.Column{
			{Role: members, Headings: []string{"ORF"}},
			{Role: symbols, Headings: []string{"Name"}},
			{Role: id, Headings: []string{"Complex"}},
		}},
	},
	{
		Layout: table.Layout{Name: "hprd-complexes", OneLine: true, Telltale: true, Columns: []table.Column{
			{Role: id, At: 1, Like: regexp.MustCompile(`^COM_\d+$`)},
			{Role: members, At: 3},
			{Role: symbols, At: 2, Like: regexp.MustCompile(`^\d{1,5}$`)},
			{Role: otherIDs, At: 4},
		}},
	},
	{
		// ppilab's own results, ClusterONE's, and any table like them.
		Layout: table.Layout{Name: "complexes", Columns: []table.Column{
			{Role: members, Headings: memberHeadings},
			{Role: id, Headings: append(complexHeadings, "name", "id"), Optional: true},
			{Role: score, Headings: []string{"score", "quality", "probability"}, Optional: true},
		}},
		split: splitCell,
	},
	{
		Layout: table.Layout{Name: "memberships", Columns: []table.Column{
			{Role: id, Headings: complexHeadings},
			{Role: members, Headings: append([]string{"member", "subunit", "node"}, names.Headings...)},
		}},
	},
}

// A record is a complex with its members in each naming.
type record struct {
	Complex
	taxon  string
	naming [3][]string
}

// columns are the positions of a table's roles.
type columns struct {
	id, name, score, taxon int
	naming                 [3]int
}

func (f *format) read(r *table.Reader, o Options) ([]Complex, error) {
	at := columns{id: r.Column(id), name: r.Column(name), score: r.Column(score), taxon: r.Column(taxon)}
	for i, role := range namings {
		at.naming[i] = r.Column(role)
	}
	split := f.split
	// "proteins" may as well head one member a row.
	if f.Name == "complexes" && at.id != table.None && !holdsLists(r, at.naming[0]) {
		split = nil
	}
	return readRecords(r, o, at, split)
}

func readRecords(r *table.Reader, o Options, at columns, split func(*table.Reader, int) []string) ([]Complex, error) {
	var records []*record
	var census species.Census
	byID := map[string]*record{}
	err := r.Each(func() (err error) {
		key := names.Spell(r.Text(at.id))
		current := byID[key]
		if current == nil {
			if current, err = newRecord(r, at); err != nil {
				return err
			}
			current.taxon, _ = census.Count(r.Text(at.taxon), r.Text(at.taxon))
			records = append(records, current)
		}
		if split == nil {
			for _, column := range []int{at.id, at.naming[0]} {
				if _, err := r.Required(column); err != nil {
					return err
				}
			}
			byID[strings.Clone(key)] = current
		}
		for i, column := range at.naming {
			if column != table.None && split != nil {
				current.naming[i] = append(current.naming[i], split(r, column)...)
			} else if column != table.None {
				current.naming[i] = append(current.naming[i], r.Text(column))
			}
		}
		if r.IsList(at.naming[0]) && slices.Contains(current.naming[0], "") {
			return r.Errorf("%s lists a member without a name (empty or null)", r.Label(at.naming[0]))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	chosen, err := census.ChooseBeside(o.Taxon, r.Tally)
	if err != nil {
		return nil, r.Invalidf("%w", err)
	}
	all := len(records)
	records = slices.DeleteFunc(records, func(c *record) bool { return !species.Keeps(chosen, c.taxon) })
	r.Tally.Drop("complexes of other species", all-len(records))
	return inBestNaming(records, o.Knows), nil
}

func newRecord(r *table.Reader, at columns) (*record, error) {
	value, err := r.Number(at.score)
	if math.IsNaN(value) {
		value = 0
	}
	return &record{Complex: Complex{Name: strings.Clone(cmp.Or(r.Text(at.name), r.Text(at.id))), Score: value, Line: r.Line()}}, err
}

// inBestNaming takes the members in the naming of which most are known.
func inBestNaming(records []*record, knows func(string) bool) []Complex {
	var known [3]int
	for _, c := range records {
		for i, members := range c.naming {
			for _, member := range members {
				if knows(member) {
					known[i]++
				}
			}
		}
	}
	best := slices.Index(known[:], slices.Max(known[:]))
	complexes := make([]Complex, len(records))
	for i, c := range records {
		complexes[i] = c.Complex
		complexes[i].Members = c.naming[best]
	}
	return complexes
}

var stoichiometry = regexp.MustCompile(`\(\d*\)`)

// splitParticipants reads Complex Portal's "P1(2)|[P2,P3](1)|CHEBI:1(0)". The
// brackets hold paralogues, all of which count, and (0) is an unknown number.
func splitParticipants(r *table.Reader, column int) []string {
	list := stoichiometry.ReplaceAllString(r.Text(column), "")
	participants := strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune("|[], ", c) })
	return slices.DeleteFunc(participants, func(participant string) bool {
		isProtein := names.IsAccession(names.Fold(participant))
		if !isProtein && participant != "-" {
			r.Tally.Drop("members that are no protein", 1)
		}
		return !isProtein
	})
}

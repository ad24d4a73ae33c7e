package complexes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// The roles of columns.
const (
	id    table.Role = "id"
	name  table.Role = "name"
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
	split func(r *table.Reader, column int) []string // see [plan.split]
}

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
		split: splitAt("; "),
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
		// hu.MAP 2 and 3. Its confidence is a class, 1 the best, and so no score.
		Layout: table.Layout{Name: "humap", Columns: []table.Column{
			{Role: id, Headings: []string{"HuMAP2_ID", "HuMAP3_ID"}},
			{Role: members, Headings: []string{"Uniprot_ACCs"}},
			{Role: symbols, Headings: []string{"genenames"}, Optional: true},
		}},
		split: splitAt(" ;"),
	},
	{
		Layout: table.Layout{Name: "omnipath-complexes", Columns: []table.Column{
			{Role: id, Headings: []string{"name"}},
			{Role: members, Headings: []string{"components"}},
			{Role: symbols, Headings: []string{"components_genesymbols"}},
		}},
		split: splitAt("_"),
	},
	{
		// The .nodes file of HiDeF: name, size, members and persistence.
		Layout: table.Layout{Name: "hidef", Columns: []table.Column{
			{Role: id, At: 1, Like: regexp.MustCompile(`^Cluster\d+-\d+$`)},
			{Role: "size", At: 2, Like: regexp.MustCompile(`^\d+$`)},
			{Role: members, At: 3},
		}},
		split: splitAt(" "),
	},
	{
		// What STRING's website exports of its clustering.
		Layout: table.Layout{Name: "string-clusters", Columns: []table.Column{
			{Role: "method", Headings: []string{"clustering method"}},
			{Role: id, Headings: []string{"cluster number"}},
			{Role: members, Headings: []string{"protein name"}},
			{Role: otherIDs, Headings: []string{"protein identifier"}, Optional: true},
		}},
	},
}

func (f *format) read(r *table.Reader, o Options) ([]Complex, error) {
	p := &plan{id: r.Column(id), name: r.Column(name), score: table.None, taxon: r.Column(taxon), split: f.split}
	for _, role := range namings {
		if column := r.Column(role); column != table.None {
			p.namings = append(p.namings, []int{column})
		}
	}
	return p.read(r, o)
}

// splitAt splits at any of the characters. CORUM writes None for a name that it lacks.
func splitAt(separators string) func(*table.Reader, int) []string {
	return func(r *table.Reader, column int) []string {
		members := strings.FieldsFunc(r.Text(column), func(c rune) bool { return strings.ContainsRune(separators, c) })
		return slices.DeleteFunc(members, func(member string) bool { return member == "None" })
	}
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

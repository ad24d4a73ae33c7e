package networks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// The roles of columns. Those up to taxon come once for each side of a pair.
const (
	id         table.Role = "id"    // tells proteins apart
	label      table.Role = "label" // names them, where it is unique
	systematic table.Role = "systematic"
	entrez     table.Role = "entrez"
	uniprot    table.Role = "uniprot"
	refseq     table.Role = "refseq"
	altIDs     table.Role = "alternatives"
	aliases    table.Role = "aliases"
	molecule   table.Role = "molecule"
	part       table.Role = "part" // in the experiment: bait, prey or neither
	taxon      table.Role = "taxon"

	score       table.Role = "score"
	kind        table.Role = "kind"
	method      table.Role = "method"
	negative    table.Role = "negative"
	publication table.Role = "publication"
)

// otherNames are the roles that hold further names, by which other files may join.
var otherNames = []table.Role{systematic, entrez, uniprot, refseq}

// side returns a role's variant for the first (0) or second (1) protein.
func side(role table.Role, s int) table.Role { return role + table.Role("AB"[s:s+1]) }

// Why rows are dropped.
const (
	genetic      = "genetic interactions"
	notPhysical  = "colocalisations and other rows without binding"
	notProteins  = "rows with DNA, RNA, a small molecule or another non-protein"
	negatives    = "negative results"
	contaminants = "contaminants and decoys"
)

// A format is a database's table.
type format struct {
	table.Layout
	// prefix goes before the id of a protein whose label is missing or shared.
	prefix string
	rules  []rule
	// baitFirst, if set, says for which methods the first protein is the bait.
	baitFirst func(method string) bool
	// adapt does what the layout cannot say.
	adapt func(*plan) error
}

// A rule drops the rows whose cell in one column passes a test.
type rule struct {
	role   table.Role
	when   func(cell string) bool
	reason string
}

func like(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

// headed describes both sides' columns by their headings, which have A or B, or
// else 1 or 2, in place of the "*".
func headed(role table.Role, optional bool, headings ...string) []table.Column {
	columns := []table.Column{{Role: side(role, 0), Optional: optional}, {Role: side(role, 1), Optional: optional}}
	for s := range columns {
		for _, heading := range headings {
			columns[s].Headings = append(columns[s].Headings,
				strings.Replace(heading, "*", "AB"[s:s+1], 1), strings.Replace(heading, "*", "12"[s:s+1], 1))
		}
	}
	return columns
}

// placed describes both sides' columns by position, and by a pattern that their
// cells match. Without a pattern they are optional.
func placed(role table.Role, atA, atB int, pattern string) []table.Column {
	columns := []table.Column{{Role: side(role, 0), At: atA}, {Role: side(role, 1), At: atB}}
	for s := range columns {
		columns[s].Like, columns[s].Optional = regexp.MustCompile(pattern), pattern == ""
	}
	return columns
}

const required, optional = false, true

var formats = []*format{
	{
		// PSI-MITAB 2.5 to 2.7. Providers word the header differently, or omit it.
		Layout: table.Layout{Name: "mitab", OneLine: true, Telltale: true, Columns: slices.Concat(
			placed(id, 1, 2, `^(-$|[\w /.-]+:|DIP-)`), placed(altIDs, 3, 4, ""), placed(aliases, 5, 6, ""),
			placed(taxon, 10, 11, `^(-$|(?i)taxid:)`), placed(part, 19, 20, ""), placed(molecule, 21, 22, ""),
			[]table.Column{
				{Role: method, At: 7}, {Role: publication, At: 9}, {Role: kind, At: 12}, {Role: score, At: 15},
				{Role: negative, At: 36, Optional: true},
			},
		)},
		rules: []rule{
			{negative, like(`^(?i)true$`), negatives},
			{kind, like(geneticTerms), genetic},
			{method, like(`MI:0254`), genetic},
			{side(molecule, 0), isOtherMolecule, notProteins},
			{side(molecule, 1), isOtherMolecule, notProteins},
			{side(id, 0), isOtherDatabase, notProteins},
			{side(id, 1), isOtherDatabase, notProteins},
			{kind, showsNoBinding, notPhysical},
		},
		adapt: adaptMITAB,
	},
	{
		// BioGRID TAB2 and TAB3. Its scores have no common scale.
		Layout: table.Layout{Name: "biogrid", OneLine: true, Columns: slices.Concat(
			headed(id, required, "BioGRID ID Interactor *"),
			headed(label, required, "Official Symbol Interactor *"),
			headed(taxon, required, "Organism ID Interactor *", "Organism Interactor *"),
			headed(systematic, optional, "Systematic Name Interactor *"),
			headed(entrez, optional, "Entrez Gene Interactor *"),
			headed(uniprot, optional, "SWISS-PROT Accessions Interactor *"),
			[]table.Column{
				{Role: kind, Headings: []string{"Experimental System Type"}},
				{Role: method, Headings: []string{"Experimental System"}},
				{Role: publication, Headings: []string{"Publication Source", "Pubmed ID"}, Optional: true},
			},
		)},
		prefix: "BioGRID:",
		// The other systems, such as co-fractionation, have no bait and hit.
		baitFirst: like(`(?i)^(affinity capture|proximity label|two-hybrid|pca|far western|protein-peptide|reconstituted complex)`),
		rules: []rule{
			{kind, func(cell string) bool { return !strings.EqualFold(cell, "physical") }, genetic},
			{method, like(`(?i)-[RD]NA$`), notProteins},
			{method, like(`(?i)^co-localization$`), notPhysical},
		},
	},
	{
		// STRING's links in all three widths, and what its website exports.
		Layout: table.Layout{Name: STRING, Columns: append(
			headed(id, required, "protein*", "node*"),
			table.Column{Role: score, Headings: []string{"combined_score"}},
		)},
		adapt: adaptSTRING,
	},
	{
		Layout: table.Layout{Name: "hprd", OneLine: true, Telltale: true, Columns: slices.Concat(
			placed(id, 2, 5, `^\d{1,5}$`), placed(label, 1, 4, `.`), placed(refseq, 3, 6, ""),
			[]table.Column{{Role: method, At: 7, Like: regexp.MustCompile(`(?i)in vi|2-hybrid`)}},
		)},
		prefix: "HPRD:",
	},
	{
		// BioPlex 2 and 3, and the Cell Maps layout. Of its three probabilities
		// only the last is that of an interaction.
		Layout: table.Layout{Name: "bioplex", Columns: slices.Concat(
			headed(id, required, "Gene*", "GeneID*"), headed(label, required, "Symbol*"), headed(uniprot, optional, "Uniprot*"),
			[]table.Column{{Role: score, Headings: []string{"pInt", "p(Interaction)"}, Optional: true}},
		)},
		baitFirst: always,
		adapt:     adaptBioPlex,
	},
	{
		// SAINTexpress's list.txt.
		Layout: table.Layout{Name: "saint", Columns: []table.Column{
			{Role: side(id, 0), Headings: []string{"Bait"}},
			{Role: side(id, 1), Headings: []string{"Prey"}},
			{Role: side(label, 1), Headings: []string{"PreyGene"}},
			{Role: score, Headings: []string{"SaintScore", "AvgP"}},
		}},
		rules:     []rule{{side(id, 1), names.IsContaminant, contaminants}},
		baitFirst: always,
		adapt:     adaptSAINT,
	},
}

var databaseID = regexp.MustCompile(`^(\d+|[NXY]P_\d+|ENS[A-Z]*\d{11})$`)

// adaptSAINT names preys as the baits are named, by accession or by gene, so
// that a protein which is both is one protein.
func adaptSAINT(p *plan) error {
	bait, prey := &p.ends[0], &p.ends[1]
	accessions, genes := prey.id, prey.label
	sample := p.r.Sample()
	preys := sample.Values(accessions)
	prey.label, prey.others = table.None, []int{accessions, genes}
	if !sample.MostIn(bait.id, func(name string) bool {
		return preys[name] > 0 || names.IsAccession(names.Core(name)) || databaseID.MatchString(names.Core(name))
	}) {
		prey.identify = func() string {
			if gene := p.r.Text(genes); !names.IsPlaceholder(gene) {
				return gene
			}
			return p.r.Text(accessions)
		}
	}
	if p.MaxFDR == nil && p.MinScore == 0 {
		p.r.Tally.Remarkf("SAINT lists every prey seen, likely or not; --max-fdr 0.05 keeps the significant ones")
	}
	return nil
}

func always(string) bool { return true }

// adaptBioPlex forgets the baits of a table that only shares BioPlex's common headings.
func adaptBioPlex(p *plan) error {
	if p.r.Column(score) == table.None && p.r.Find("GeneID1") == table.None {
		p.bait = nil
	}
	return nil
}

// studyOf returns the PubMed id in a cell, or else its first reference.
func studyOf(cell string) string {
	const database = "pubmed:"
	first, _, _ := strings.Cut(cell, "|")
	for reference := range strings.SplitSeq(cell, "|") {
		if len(reference) > len(database) && strings.EqualFold(reference[:len(database)], database) {
			return reference[len(database):]
		}
	}
	if table.IsMissing(first) {
		return ""
	}
	return first
}

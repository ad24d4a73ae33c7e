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
	symbol     table.Role = "symbol"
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
var otherNames = []table.Role{symbol, systematic, entrez, uniprot, refseq}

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
		// STRING's regulatory links, which share the headings of its other ones.
		Layout: table.Layout{Name: STRING, Columns: append(
			headed(id, required, "protein*"),
			table.Column{Role: score, Headings: []string{combinedScore}},
			table.Column{Role: kind, Headings: []string{"positive"}}, table.Column{Role: negative, Headings: []string{"negative"}},
		)},
		adapt: refuseRegulatory,
	},
	{
		// STRING's links in all three widths, and what its website exports.
		Layout: table.Layout{Name: STRING, Columns: append(
			headed(id, required, "protein*", "node*"),
			table.Column{Role: score, Headings: []string{combinedScore}},
		)},
		adapt: adaptSTRING,
	},
	{
		// What STRING's API returns.
		Layout: table.Layout{Name: STRING, Columns: slices.Concat(
			headed(id, required, "stringId_*"), headed(label, optional, "preferredName_*"), []table.Column{{Role: score, Headings: []string{"score"}}},
		)},
		adapt: adaptSTRING,
	},
	{
		// STRING's protein.actions, up to release 11.0.
		Layout: table.Layout{Name: STRING, Columns: append(
			headed(id, required, "item_id_*"), table.Column{Role: kind, Headings: []string{"mode"}}, table.Column{Role: score, Headings: []string{"score"}},
		)},
		rules: []rule{{kind, func(mode string) bool { return !strings.EqualFold(mode, "binding") }, notPhysical}},
		adapt: adaptSTRING,
	},
	{
		Layout: table.Layout{Name: "hippie", OneLine: true, Columns: slices.Concat(
			placed(id, 2, 4, `^\d*(\.0)?$`), placed(label, 1, 3, `^$|_[A-Z]+$`),
			[]table.Column{{Role: score, At: 5, Like: regexp.MustCompile(`^\d([.,]\d+)?([eE][-+]\d+)?$`)}},
		)},
		prefix: "NCBIGene:",
		adapt:  adaptHIPPIE,
	},
	{
		Layout: table.Layout{Name: "omnipath", Columns: []table.Column{
			{Role: side(id, 0), Headings: []string{"source"}}, {Role: side(id, 1), Headings: []string{"target"}},
			{Role: "mark", Headings: []string{"consensus_direction", "is_stimulation", "entity_type_source"}},
			{Role: side(symbol, 0), Headings: []string{"source_genesymbol"}, Optional: true},
			{Role: side(symbol, 1), Headings: []string{"target_genesymbol"}, Optional: true},
			{Role: side(molecule, 0), Headings: []string{"entity_type_source"}, Optional: true},
			{Role: side(molecule, 1), Headings: []string{"entity_type_target"}, Optional: true},
			{Role: side(taxon, 0), Headings: []string{"ncbi_tax_id_source"}, Optional: true},
			{Role: side(taxon, 1), Headings: []string{"ncbi_tax_id_target"}, Optional: true},
			{Role: kind, Headings: []string{"type"}, Optional: true},
		}},
		rules: append([]rule{{side(molecule, 0), isNoProtein, notProteins}, {side(molecule, 1), isNoProtein, notProteins}}, relationRules...),
	},
	{
		// Pathway Commons' extended SIF, which lists its participants below the pairs.
		Layout: table.Layout{Name: "pathway-commons", OneLine: true, Columns: append(
			headed(id, required, "PARTICIPANT_*"), table.Column{Role: kind, Headings: []string{"INTERACTION_TYPE"}},
			table.Column{Role: method, Headings: []string{"INTERACTION_DATA_SOURCE"}},
		)},
		rules: append([]rule{{kind, like(`Reference$|^PARTICIPANT_TYPE$`), "rows that describe a participant"}}, relationRules...),
	},
	{
		// What write_edgelist writes by default.
		Layout: table.Layout{Name: "networkx", OneLine: true, Columns: append(
			placed(id, 1, 2, `.`), table.Column{Role: "attributes", At: 3, Like: regexp.MustCompile(`^\{(\}$|')`)},
		)},
		adapt: adaptNetworkX,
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

func always(string) bool { return true }

func isNoProtein(molecule string) bool {
	return molecule != "" && !strings.EqualFold(molecule, "protein")
}

package networks

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
)

// geneticTerms matches the PSI-MI terms for genetic interactions, old and new.
const geneticTerms = `MI:(0208|079[4-9]|080[0-2]|093[1-7]|236[89]|237\d|2402)|(?i:genetic)`

var (
	term = regexp.MustCompile(`MI:\d{4}`)
	// Colocalisation, predicted interaction and functional association.
	noBinding = map[string]bool{"MI:0403": true, "MI:1110": true, "MI:2286": true}
	// Protein, peptide, unknown participant and unspecified.
	mayBeProtein = map[string]bool{"MI:0326": true, "MI:0327": true, "MI:0329": true, "MI:0000": true}
	dipID        = regexp.MustCompile(`^(?:dip:)?DIP[-:](\d+N)$`)
)

// showsNoBinding reports whether none of a row's interaction types is physical.
func showsNoBinding(cell string) bool {
	terms := term.FindAllString(cell, -1)
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(t string) bool { return !noBinding[t] })
}

// isOtherMolecule reports whether the cell gives an interactor's type, and that
// is no protein. Older layouts hold something else in these columns.
func isOtherMolecule(cell string) bool {
	if !strings.HasPrefix(cell, "psi-mi:") && !strings.HasPrefix(cell, "MI:") {
		return false
	}
	t := term.FindString(cell)
	return t != "" && !mayBeProtein[t]
}

// isOtherDatabase reports whether an id is from a database of small molecules or
// RNAs, or is one of the nodes by which iRefIndex stands for a complex.
func isOtherDatabase(cell string) bool {
	database, _, _ := strings.Cut(cell, ":")
	return slices.Contains([]string{"chebi", "pubchem", "chembl", "rnacentral", "complex"}, database)
}

func adaptMITAB(p *plan) error {
	for s := range p.ends {
		end := &p.ends[s]
		alternatives, aliasColumn := p.r.Column(side(altIDs, s)), p.r.Column(side(aliases, s))
		gene := p.r.Find("Gene Name Interactor " + "AB"[s:s+1])
		end.identify = func() string { return interactor(p.r.Text(end.id), p.r.Text(alternatives), p.r.Text(aliasColumn)) }
		end.describe = func() []string {
			return append(interactorNames(p.r.Text(end.id), p.r.Text(alternatives), p.r.Text(aliasColumn)), p.r.Text(gene))
		}
	}
	parts := [2]int{p.r.Column(side(part, 0)), p.r.Column(side(part, 1))}
	p.bait = func() int {
		const bait, prey = "MI:0496", "MI:0498"
		for s := range parts {
			if strings.Contains(p.r.Text(parts[s]), bait) && strings.Contains(p.r.Text(parts[1-s]), prey) {
				return s
			}
		}
		return table.None
	}
	p.unnamed = "rows without a UniProt, Entrez or DIP id on both sides"
	confidence := p.r.Column(score)
	p.score = func() (float64, error) {
		for e := range entries(p.r.Text(confidence)) {
			if value, isBare := table.ParseNumber(e.database); isBare && e.value == "" && value >= 0 && value <= 1 {
				return value, nil // as HIPPIE writes it
			}
			if e.database != "intact-miscore" {
				continue
			}
			value, ok := table.ParseNumber(e.value)
			if !ok || value < 0 || value > 1 {
				return 0, p.r.Errorf("the intact-miscore %q is not a number from 0 to 1", e.value)
			}
			return value, nil
		}
		return math.NaN(), nil
	}
	return nil
}

// An entry is one "database:value(remark)" of a cell.
type entry struct{ database, value, remark string }

func entries(cell string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for text := range strings.SplitSeq(cell, "|") {
			database, rest, _ := strings.Cut(text, ":")
			value, remark := rest, ""
			if open := strings.LastIndexByte(rest, '('); open >= 0 && strings.HasSuffix(rest, ")") {
				value, remark = rest[:open], rest[open+1:len(rest)-1]
			}
			if !yield(entry{strings.ToLower(strings.TrimSpace(database)), strings.Trim(value, `" `), remark}) {
				return
			}
		}
	}
}

func (e entry) isUniProt() bool { return strings.HasPrefix(e.database, "uniprot") }
func (e entry) isEntrez() bool  { return strings.HasPrefix(e.database, "entrez") }

// interactor returns a protein's UniProt accession, else its Entrez or DIP id,
// else an accession among its alternative ids, or "" for anything else.
func interactor(ids, alternatives, aliases string) string {
	if strings.HasPrefix(ids, "innatedb:") { // which has the accession among its aliases
		ids = aliases
	}
	for e := range entries(ids) {
		if e.isUniProt() {
			return e.value
		}
	}
	first, _, _ := strings.Cut(ids, "|")
	for e := range entries(first) {
		if e.isEntrez() {
			return e.value
		}
	}
	if match := dipID.FindStringSubmatch(first); match != nil {
		return "DIP-" + match[1]
	}
	for e := range entries(alternatives) {
		if e.isUniProt() && names.IsAccession(names.Fold(e.value)) {
			return e.value
		}
	}
	return ""
}

// interactorNames returns the identifiers and gene names in the cells, without
// the synonyms, which proteins often share.
func interactorNames(cells ...string) []string {
	var found []string
	for _, cell := range cells {
		for e := range entries(cell) {
			isGene := e.remark == "gene name" || e.remark == "locus name" || e.database == "gene name" || e.database == "locus name"
			isID := e.remark == "" && (e.isEntrez() || e.database == "ensembl" || e.isUniProt() && names.IsAccession(e.value))
			if isGene || isID {
				found = append(found, e.value)
			}
		}
	}
	return found
}

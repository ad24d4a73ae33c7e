package networks

import (
	"slices"
	"strings"
)

// relationRules drop what the conventions of Cytoscape, Pathway Commons, BioGRID
// and OmniPath, or plain words, mark as something other than binding between proteins.
var relationRules = []rule{
	{kind, all(`^(gl|gi)$|genetic|synthetic|^dosage |^phenotypic `), genetic},
	{kind, all(`^(pd|pr|rc|cr|pm|mp)$|\b[dr]na\b|chemical-affects|small.molecule|reacts-with|used-to-produce|consumption|production|` +
		`^(post_|mirna_|lncrna_post_)?transcriptional( (regulation|activation|repression))?$`), notProteins},
	{kind, all(`co-?locali[sz]|co-?express|^controls-|catalysis-precedes|neighbor-of|^shared protein domains$|^pathway$`), notPhysical},
}

// all returns a test of whether every item of a cell's list matches the pattern.
func all(pattern string) func(string) bool {
	matches := like(`(?i)` + pattern)
	return func(cell string) bool {
		items := strings.FieldsFunc(cell, func(c rune) bool { return c == '|' || c == ';' || c == ',' })
		return len(items) > 0 && !slices.ContainsFunc(items, func(item string) bool { return !matches(strings.TrimSpace(item)) })
	}
}

// isRelation reports whether the text is one of the usual words for a kind of interaction.
var isRelation = like(`(?i)^(pp|pd|pr|gl|gi|ppi|bind(s|ing)|physical|genetic|interacts([ _-]?with)?|interaction|activates|inhibits|` +
	`in-complex-with|neighbor-of|catalysis-precedes|controls-[a-z-]+|chemical-affects|reacts-with|used-to-produce|consumption-controlled-by)$`)

// addRelations drops the rows whose kind, in the column, is no binding.
func (p *plan) addRelations(column int) {
	for _, rule := range relationRules {
		p.addRule(rule, column)
	}
}

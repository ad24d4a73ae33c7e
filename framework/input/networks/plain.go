package networks

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
)

// readPlain reads an edge list of the user's own making.
func readPlain(r *table.Reader, o Options) (*Network, error) {
	r.Tally.Format = Plain
	if _, isHeaded := headedEnds(r); !isHeaded && len(o.Columns) == 0 && edgeNames(r) != table.None {
		return readEdgeTable(r, o)
	}
	columns, err := Ends(r, o.Columns)
	if err != nil {
		return nil, err
	}
	if o.Format != Plain && listsPartners(r, columns) {
		return nil, r.Ask("%s lists several names in a cell. If they are all partners, give --format %s; --format %s reads each cell as one protein or protein group",
			r.Label(columns[1]), AdjacencyList, Plain)
	}
	p := plainPlan(r, o, columns)
	for s, column := range columns {
		if own, other := table.Key(r.Heading(column)), table.Key(r.Heading(columns[1-s])); strings.Contains(own, "bait") && !strings.Contains(other, "bait") ||
			strings.Contains(other, "prey") && !strings.Contains(own, "prey") {
			p.bait = func() int { return s }
		}
	}
	p.ends[0].identify = r.FilledDown(columns[0])
	if genes := r.Find("PreyGene"); genes != table.None && len(o.Columns) == 0 && columns == [2]int{r.Find("Bait"), r.Find("Prey", "Preys")} {
		p.namePreysAsBaits(genes)
	}
	for _, types := range twins(r, isTypeStem) {
		for _, column := range types {
			p.addRule(rule{when: isOtherType, reason: notProteins}, column)
		}
	}
	p.findSpecies()
	return p.run("")
}

// plainPlan finds the columns, beside the proteins', that say more about a pair.
func plainPlan(r *table.Reader, o Options, columns [2]int) *plan {
	p := &plan{Options: o, r: r, scoreColumn: table.None}
	for s, column := range columns {
		p.ends[s] = end{id: column, label: table.None, taxon: table.None}
	}
	kinds, third := r.Headed(isRelationHeading), thirdColumn(r, columns)
	if third != table.None && r.Holds(third) == table.Words {
		kinds = append(kinds, third)
	}
	for _, column := range kinds {
		if !slices.Contains(columns[:], column) {
			p.addRelations(column)
		}
	}
	p.addLabels()
	if o.WeightColumn == "" {
		p.scoreFrom(p.findWeights(third))
	}
	if column := r.Find(studyHeadings...); column != table.None {
		p.studyFrom(column)
	}
	// ppilab leaves the score empty where it was asked about a pair that has none.
	if r.Find("protein_a") == 0 && p.scoreColumn == r.Find("score") && p.score != nil {
		p.addRule(rule{when: func(text string) bool { return text == "" }, reason: "rows without a score"}, p.scoreColumn)
	}
	return p
}

// thirdColumn returns the one after the pair that opens a table without headings, or [table.None].
func thirdColumn(r *table.Reader, ends [2]int) int {
	if !r.Unheaded() {
		return table.None
	}
	if columns := positions(r); len(columns) > 2 && max(ends[0], ends[1]) == columns[1] {
		return columns[2]
	}
	return table.None
}

// findWeights returns the column of weights, or [table.None]. Under a header it
// must be called one, since numbers may as well be years or molecular weights.
func (p *plan) findWeights(third int) int {
	r := p.r
	fdr, _ := r.Pick(p.FDRColumn)
	numeric := slices.DeleteFunc(r.Holding(table.Wholes, table.Measurements), func(column int) bool {
		return column == p.ends[0].id || column == p.ends[1].id || p.FDRColumn != "" && column == fdr ||
			slices.Contains(p.labels, column) || IsSignificance(r.Heading(column)) ||
			column == r.Find("Score") && r.Find("Majority protein IDs") != table.None // MaxQuant's, of the identification
	})
	if slices.Contains(numeric, third) {
		return third
	}
	for _, heading := range weightHeadings {
		if column := r.Find(heading); slices.Contains(numeric, column) && !isRepeated(r, column) {
			return column
		}
	}
	named := slices.DeleteFunc(r.Headed(isWeightHeading), func(column int) bool { return !slices.Contains(numeric, column) })
	isOpen := func(column int) bool {
		return !isKnownOther(r.Heading(column)) && (r.Holds(column) == table.Measurements || !table.IsHeading(r.Heading(column)))
	}
	switch {
	case len(named) == 1:
		return named[0]
	case len(named) > 1:
		r.Tally.Remarkf("read no weights, since %s and %s may both hold them; choose with --weight-column", r.Label(named[0]), r.Label(named[1]))
	case len(r.Headed(isWeightHeading)) > 0:
		r.Tally.Remarkf("read no weights, since %s holds no plain numbers", r.Label(r.FirstHeaded(isWeightHeading)))
	case slices.ContainsFunc(numeric, isOpen) && p.FDRColumn == "":
		r.Tally.Remarkf("read no weights; if a column of numbers holds them, name it with --weight-column")
	}
	return table.None
}

// findSpecies reads each protein's species, unless the table is one of hosts and pathogens.
func (p *plan) findSpecies() {
	column := p.r.FirstHeaded(isSpeciesStem)
	columns := [2]int{column, column}
	if found := twins(p.r, isSpeciesStem); len(found) > 0 {
		columns = found[0]
		if p.Taxon == "" && p.r.Sample().Most(func(row table.Row) bool {
			return species.Parse(row.Cell(columns[0])) != species.Parse(row.Cell(columns[1]))
		}) {
			return
		}
	}
	p.ends[0].taxon, p.ends[1].taxon = columns[0], columns[1]
}

var isPlural = table.Whole(`.*(preys|partners|interactors|targets|neighbou?rs|hits)`)

// listsPartners tells a row for each protein, with all its partners in one cell,
// from a row for each pair, in which a few cells hold protein groups.
func listsPartners(r *table.Reader, ends [2]int) bool {
	sample := r.Sample()
	isList := func(text string) bool {
		items := cell.Split(text)
		return names.AreListed(items) && (strings.ContainsAny(text, ",;") || !strings.Contains(text, ":") && !slices.ContainsFunc(items, names.IsWord))
	}
	lists := sample.Count(func(row table.Row) bool { return isList(row.Cell(ends[1])) })
	return r.IsList(ends[1]) || lists > 0 && r.Find("protein_b") != ends[1] && len(sample.Values(ends[0])) == len(sample) && !sample.AnyIn(ends[0], isList) &&
		(4*lists > len(sample) || isPlural(r.Heading(ends[1])))
}

// readEdgeTable reads Cytoscape's table of edges, which has both proteins in one cell.
func readEdgeTable(r *table.Reader, o Options) (*Network, error) {
	column := edgeNames(r)
	r.Uses("both proteins", column)
	p := plainPlan(r, o, [2]int{column, column})
	p.unnamed = `rows that are not named like "A (pp) B"`
	for s, group := range []int{1, 3} {
		p.ends[s].identify = func() string {
			if match := edgeName.FindStringSubmatch(r.Text(column)); match != nil {
				return match[group]
			}
			return ""
		}
	}
	return p.run("")
}

package networks

import (
	"math"
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// relationRules drop what Cytoscape's and Pathway Commons' conventions, or plain
// words, mark as something other than binding between proteins.
var relationRules = []rule{
	{kind, like(`(?i)^gl$|genetic|synthetic`), genetic},
	{kind, like(`(?i)^(pd|pr|rc|cr|pm|mp)$|\b[dr]na\b|chemical|reacts-with|used-to-produce|consumption|production`), notProteins},
	{kind, like(`(?i)co-?locali[sz]|co-?express|controls-expression|catalysis-precedes`), notPhysical},
}

var (
	usualRelation = regexp.MustCompile(`(?i)^(pp|pd|pr|gl|ppi|binds|physical|genetic|interacts[ _-]?with|in-complex-with|interacts)$`)
	relationWord  = regexp.MustCompile(`^[a-z][a-zA-Z _-]+$`)
)

// LooksLikeSIF reports whether a plain table's second column holds relations.
func LooksLikeSIF(r *table.Reader) bool {
	if r.Header() != nil {
		return r.Source.Ending() == ".sif" && r.Columns() == 1
	}
	rows := slices.DeleteFunc(r.Sample(), func(row table.Row) bool { return row.Width() < 3 })
	if r.Source.Ending() == ".sif" {
		return true
	}
	relations := rows.Values(1)
	return rows.MostIn(1, usualRelation.MatchString) ||
		rows.MostIn(1, relationWord.MatchString) && 4*len(relations) <= len(rows) &&
			!rows.MostIn(2, table.IsFraction) && !rows.AnyIn(0, func(name string) bool { return relations[name] > 0 })
}

// readSIF reads lines of a protein, a relation and any number of partners. A
// protein alone on its line has none.
func readSIF(r *table.Reader, o Options) (*Network, error) {
	r.Ragged()
	r.Tally.Format = SIF
	if err := refuseFilters(r.Source.Name, o, false); err != nil {
		return nil, err
	}
	b, p := newBuilder(o, r.Tally), &plan{r: r}
	for _, rule := range relationRules {
		p.addRule(rule, 1)
	}
	err := r.Each(func() error {
		cells := slices.DeleteFunc(slices.Clone(r.Cells()), func(cell string) bool { return cell == "" })
		if len(cells) == 2 || r.Text(0) == "" || len(cells) > 2 && r.Text(1) == "" {
			return r.Errorf("a line of SIF has a protein, a relation and partners, or a protein alone; for a list of pairs use --format edges")
		}
		if reason, _ := p.ruledOut(); reason != "" {
			r.Tally.Drop(reason, len(cells)-2)
			return nil
		}
		if err := b.addStar(cells[0], cells[min(2, len(cells)):]); err != nil {
			return r.Errorf("%w", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.finish(""), nil
}

// addStar pairs a protein with each partner, or declares it if there is none.
func (b *builder) addStar(protein string, partners []string) error {
	centre, _, err := b.node(0, protein, "")
	if err != nil {
		return err
	}
	if len(partners) == 0 {
		b.declare(centre)
	}
	for _, partner := range partners {
		other, _, err := b.node(1, partner, "")
		if err != nil {
			return err
		}
		if !b.unusable([2]int32{centre, other}) {
			b.add(centre, other, math.NaN())
		}
	}
	return nil
}

// refuseFilters fails if the options filter on what a file does not have.
func refuseFilters(name string, o Options, hasScores bool) error {
	switch {
	case o.Lenient:
		return nil
	case o.MinScore > 0 && !hasScores:
		return interfaces.Invalidf("%s has no scores for --min-score", name)
	case o.MaxFDR != nil:
		return interfaces.Invalidf("%s has no column for --max-fdr", name)
	}
	return nil
}

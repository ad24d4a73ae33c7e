package networks

import (
	"math"
	"strings"

	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// run reads the rows. The prefix is that of a [format].
func (p *plan) run(prefix string) (*Network, error) {
	if err := p.settle(); err != nil {
		return nil, err
	}
	b := newBuilder(p.Options, p.r.Tally)
	b.prefix, b.scored, b.isConfidence = prefix, p.score != nil, p.isConfidence
	b.isUnheaded = p.scoreColumn != table.None && p.r.Unheaded()
	if p.declare != nil {
		if err := p.declare(b); err != nil {
			return nil, err
		}
	}
	var census species.Census
	asked := species.Parse(p.Taxon)
	err := p.r.Each(func() error {
		if err := p.checkLabels(); err != nil {
			return err
		}
		taxonA, taxonB := census.Count(p.ends[0].speciesText(p.r), p.ends[1].speciesText(p.r))
		reason, isNegative := p.ruledOut()
		if isNegative = isNegative && p.KeepNegatives; isNegative {
			reason = ""
		}
		switch {
		case reason != "" || asked == species.All:
		case taxonA != taxonB:
			reason = AcrossSpecies
		case !species.Keeps(asked, taxonA):
			reason = otherSpecies
		}
		if reason != "" {
			p.r.Tally.Drop(reason, 1)
			return nil
		}
		return p.add(b, [2]string{taxonA, taxonB}, isNegative)
	})
	if err != nil {
		return nil, err
	}
	chosen, err := census.Choose(p.Taxon, p.r.Tally)
	if err != nil {
		return nil, p.r.Invalidf("%w", err)
	}
	network := b.finish(chosen)
	network.isCurated = p.isCurated
	return network, nil
}

func (e *end) speciesText(r *table.Reader) string {
	if e.species != nil {
		return e.species()
	}
	return r.Text(e.taxon)
}

// ruledOut returns why the format's rules drop the current row, or "".
func (p *plan) ruledOut() (reason string, isLabel bool) {
	for i := range p.rules {
		if rule := &p.rules[i]; rule.holds(p.r.Text(rule.column)) {
			return rule.reason, rule.isLabel
		}
	}
	return "", false
}

// add hands the current row to the builder.
func (p *plan) add(b *builder, taxa [2]string, isNegative bool) error {
	var nodes [2]int32
	newNames := 0
	for s := range p.ends {
		e := &p.ends[s]
		key := p.r.Text(e.id)
		if e.identify != nil {
			key = e.identify()
		}
		if key == "" && p.unnamed != "" {
			p.r.Tally.Drop(p.unnamed, 1)
			return nil
		} else if key == "" {
			_, err := p.r.Required(e.id)
			return err
		}
		node, isNew, err := b.node(s, key, taxa[s])
		if err != nil {
			return p.r.Errorf("%w", err)
		}
		if nodes[s] = node; isNew {
			b.describe(node, p.r.Text(e.label), e.otherNames(p.r))
			newNames++
		}
	}
	if newNames == 2 && p.r.Tally.Rows > 1 && !p.r.Typed() && p.r.LooksLikeHeader(p.ends[0].id, p.ends[1].id) && !table.IsNumber(p.r.Text(p.scoreColumn)) {
		return p.r.MisplacedHeader() // as joining two files leaves it
	}
	if isNegative {
		if !b.unusable(nodes) {
			b.addNegative(interfaces.Pair{A: nodes[0], B: nodes[1]})
		}
		return nil
	}
	weight, significant, err := p.weight()
	switch {
	case err != nil:
		return err
	case b.unusable(nodes):
	case !significant:
		p.r.Tally.Drop("rows that fail --max-fdr", 1)
	case b.add(nodes[0], nodes[1], weight):
		p.observe(b, nodes)
	}
	return nil
}

// observe keeps the current row's bait and study.
func (p *plan) observe(b *builder, nodes [2]int32) {
	if p.bait != nil {
		if s := p.bait(); s != table.None {
			b.baits = append(b.baits, interfaces.Pair{A: nodes[s], B: nodes[1-s]})
		}
	}
	if p.study != nil {
		if study := p.study(); study != "" {
			b.reports = append(b.reports, report{interfaces.Pair{A: nodes[0], B: nodes[1]}, int32(b.studies.Of(study))})
		}
	}
}

func (e *end) otherNames(r *table.Reader) []string {
	if e.describe != nil {
		return e.describe()
	}
	var others []string
	for _, column := range e.others {
		if text := r.Text(column); strings.HasPrefix(text, "sp|") || strings.HasPrefix(text, "tr|") {
			others = append(others, text)
		} else {
			others = append(others, strings.Split(text, "|")...)
		}
	}
	return others
}

// weight returns the current row's score, or NaN, and whether it passes --max-fdr.
func (p *plan) weight() (weight float64, significant bool, err error) {
	if significant, err = p.isSignificant(); !significant || err != nil {
		return 0, false, err
	}
	if p.score == nil {
		return math.NaN(), true, nil
	}
	switch weight, err = p.score(); {
	case err != nil:
	case math.IsNaN(weight) && !p.scoresOptional:
		err = p.r.Errorf("the weight is missing or not a number; fill it in, or ignore the weights with --weight-column none")
	}
	return weight, true, err
}

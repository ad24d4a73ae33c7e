package networks

import (
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// A plan says where one table keeps each part of an interaction.
type plan struct {
	Options
	r       *table.Reader
	ends    [2]end
	rules   []boundRule
	fdr     int
	fdrBase float64 // of its logarithms, or 0
	// labels are the columns that say whether a pair interacts.
	labels []int
	// score reads the row's score, or NaN. It is nil if the table has none.
	score          func() (float64, error)
	scoreColumn    int // where it reads, if that is one column
	scoresOptional bool
	// isFiltered says that nobody need be told of --max-fdr, and isCurated is as in the network.
	isFiltered, isCurated bool
	// declare, if set, adds the proteins that the file lists apart from its pairs.
	declare func(*builder) error
	// unnamed is what to count a row without an id as. If it is "", one is an error.
	unnamed string
	// isConfidence is as in the builder.
	isConfidence bool
	// bait returns the side of the row's bait, or [table.None], and study its
	// publication, or "". Each is nil if the table does not say.
	bait  func() int
	study func() string
}

// An end is the columns of one of the two proteins. Its functions, where set,
// replace the plain reading of the current row.
type end struct {
	id, label, taxon int
	others           []int

	identify func() string
	species  func() string
	describe func() []string
}

// mostVerdicts bounds what is remembered about the texts that a file repeats.
const mostVerdicts = 1000

// A boundRule remembers its verdicts, since a column of kinds has few values.
type boundRule struct {
	rule
	column   int
	isLabel  bool
	verdicts map[string]bool
}

func (b *boundRule) drops(cell string) bool {
	verdict, known := b.verdicts[cell]
	if !known {
		if verdict = b.when(cell); len(b.verdicts) < mostVerdicts {
			b.verdicts[strings.Clone(cell)] = verdict
		}
	}
	return verdict
}

func (p *plan) addRule(r rule, column int) {
	if column != table.None {
		p.rules = append(p.rules, boundRule{r, column, false, map[string]bool{}})
	}
}

func (p *plan) scoreFrom(column int) {
	if p.score, p.scoreColumn = nil, column; column != table.None {
		p.score = func() (float64, error) { return p.r.Number(column) }
	}
}

func (p *plan) studyFrom(column int) {
	p.study = func() string { return studyOf(p.r.Text(column)) }
}

func (f *format) read(r *table.Reader, o Options) (*Network, error) {
	p := &plan{Options: o, r: r, scoresOptional: true, isConfidence: o.WeightColumn == ""}
	for s := range p.ends {
		p.ends[s] = end{id: r.Column(side(id, s)), label: r.Column(side(label, s)), taxon: r.Column(side(taxon, s))}
		for _, role := range otherNames {
			p.ends[s].others = append(p.ends[s].others, r.Column(side(role, s)))
		}
	}
	for _, rule := range f.rules {
		p.addRule(rule, r.Column(rule.role))
	}
	p.scoreFrom(r.Column(score))
	if f.baitFirst != nil {
		methods := boundRule{rule: rule{when: f.baitFirst}, verdicts: map[string]bool{}}
		column := r.Column(method)
		p.bait = func() int {
			if methods.drops(r.Text(column)) {
				return 0
			}
			return table.None
		}
	}
	if column := r.Column(publication); column != table.None {
		p.studyFrom(column)
	}
	if len(o.Columns) == 0 {
		r.Uses("proteins", p.ends[0].id, p.ends[1].id)
		if p.ends[0].label != table.None {
			r.Uses("their names", p.ends[0].label, p.ends[1].label)
		}
	}
	if f.adapt != nil {
		if err := f.adapt(p); err != nil {
			return nil, err
		}
	}
	if len(o.Columns) > 0 {
		columns, err := Ends(r, o.Columns)
		if err != nil {
			return nil, err
		}
		for s, column := range columns {
			p.ends[s].id, p.ends[s].label, p.ends[s].identify = column, table.None, nil
		}
		return p.run("")
	}
	return p.run(f.prefix)
}

// settle applies the user's choices of columns.
func (p *plan) settle() error {
	if err := p.chooseScore(); err != nil {
		return err
	}
	if combined := p.r.Find(combinedScore, stringAppScore); p.r.Tally.Format != STRING && combined != table.None && (p.score == nil || p.scoreColumn == combined) {
		if err := p.markCurated(); err != nil {
			return err
		}
	}
	p.r.Uses("weights", p.scoreColumn)
	p.r.Uses("species", slices.Compact([]int{p.ends[0].taxon, p.ends[1].taxon})...)
	return p.chooseFDR()
}

func (p *plan) run(prefix string) (*Network, error) {
	if err := p.settle(); err != nil {
		return nil, err
	}
	b := newBuilder(p.Options, p.r.Tally)
	b.prefix, b.scored, b.isConfidence = prefix, p.score != nil, p.isConfidence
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
		if rule := &p.rules[i]; rule.drops(p.r.Text(rule.column)) {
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
	pair := interfaces.Pair{A: nodes[0], B: nodes[1]}
	if isNegative {
		if !b.unusable(nodes) {
			b.addNegative(pair)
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
		if p.bait != nil {
			if s := p.bait(); s != table.None {
				b.baits = append(b.baits, interfaces.Pair{A: nodes[s], B: nodes[1-s]})
			}
		}
		if p.study != nil {
			if study := p.study(); study != "" {
				b.addReport(pair, study)
			}
		}
	}
	return nil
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

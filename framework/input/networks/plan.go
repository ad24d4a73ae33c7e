package networks

import (
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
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
	// isFiltered says that nobody need be told of --max-fdr, and isCurated that the pairs rest on STRING's combined score.
	isFiltered, isCurated bool
	// declare, if set, adds the proteins that the file lists apart from its pairs.
	declare func(*builder) error
	// unnamed is what to count a row without an id as. If it is "", one is an error.
	unnamed string
	// isConfidence says that the scores are known to run upwards from 0, which means no interaction.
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

func (b *boundRule) holds(cell string) bool {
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
			if methods.holds(r.Text(column)) {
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
	if !f.OneLine { // a table with these headings may be the user's own selection
		p.addLabels()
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

package networks

import (
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// The headings of columns that say whether a pair interacts, and of those that say whether it does not.
var (
	isLabelHeading = table.Whole(`(is|true|edge|link|pair)?(labels?|class|classlabel|target|outcome|edge|link|gold|interact(s|ing|ion)?|interactionlabel|` +
		`positive|binds|y|ytrue|truth|groundtruth|hit|significance|signif)`)
	isNegativeHeading = table.Whole(`(is)?(neg|negative|negated)`)
	// MaxQuant and Perseus put a + in some rows of these, and leave the others empty.
	isSignificantHeading = table.Whole(`(is|statistically|(students?|welchs?)?ttest|anova)?(significant.*|sig)`)
	isDecoyHeading       = table.Whole(`reverse|decoy|(potential)?contaminant|onlyidentifiedbysite`)
)

// A truth is what a cell of a binary column says.
type truth int8

const (
	unclear truth = iota
	yes
	no
)

func truthOf(cell string) truth {
	switch strings.ToLower(cell) {
	case "1", "+1", "1.0", "1,0", "+", "true", "t", "yes", "y", "positive", "pos", "significant", "*", "**", "***", "****":
		return yes
	case "0", "-1", "0.0", "0,0", "-1.0", "false", "f", "no", "n", "negative", "neg", "not significant", "non-significant", "ns", "n.s.":
		return no
	}
	return unclear
}

// Truth reads a cell that says yes or no, and reports whether it does.
func Truth(cell string) (value, isClear bool) { return truthOf(cell) == yes, truthOf(cell) != unclear }

func isOddLabel(cell string) bool { return truthOf(cell) == unclear && !table.IsMissing(cell) }

// isLabel reports whether a column tells interactions from other rows.
func isLabel(r *table.Reader, column int) bool {
	switch heading := r.Heading(column); {
	case isNegativeHeading(heading) || isSignificantHeading(heading) || isDecoyHeading(heading):
	case !isLabelHeading(heading) || !r.Sample().AnyIn(column, func(cell string) bool { return truthOf(cell) != unclear }):
		return false
	}
	return !r.Sample().AnyIn(column, isOddLabel)
}

// addLabels drops the rows that a binary column marks as no interaction.
func (p *plan) addLabels() {
	isYes := func(cell string) bool { return truthOf(cell) == yes }
	var tests []int
	for column, heading := range p.r.Header() {
		if column == p.ends[0].id || column == p.ends[1].id || !isLabel(p.r, column) {
			continue
		}
		p.labels = append(p.labels, column)
		marks := "rows that " + p.r.Label(column) + " marks as negative"
		switch {
		case isDecoyHeading(heading):
			p.addRule(rule{reason: contaminants, when: isYes}, column)
		case isSignificantHeading(heading):
			tests = append(tests, column)
		case isNegativeHeading(heading):
			p.addLabel(rule{reason: marks, when: func(cell string) bool {
				return !strings.HasPrefix(strings.ToLower(cell), "pos") && isYes(cell) || isNegativeHeading(cell)
			}}, column)
		default:
			p.addLabel(rule{reason: marks, when: func(cell string) bool { return truthOf(cell) == no }}, column)
			p.addRule(rule{reason: "rows with no value in " + p.r.Label(column), when: table.IsMissing}, column)
		}
	}
	if len(tests) == 1 {
		p.isFiltered = true
		p.addRule(rule{reason: "rows that " + p.r.Label(tests[0]) + " does not mark", when: func(cell string) bool { return !isYes(cell) }}, tests[0])
	} else if len(tests) > 1 {
		p.r.Tally.Remarkf("its rows are unfiltered, since %s and %s are different tests; keep one such column", p.r.Label(tests[0]), p.r.Label(tests[1]))
	}
	p.r.Uses("labels", p.labels...)
}

// addLabel adds a rule whose rows are negative examples.
func (p *plan) addLabel(r rule, column int) {
	p.addRule(r, column)
	p.rules[len(p.rules)-1].isLabel = true
}

// checkLabels refuses the current row if a column turns out not to be binary.
func (p *plan) checkLabels() error {
	for _, column := range p.labels {
		if cell := p.r.Text(column); isOddLabel(cell) {
			return p.r.Errorf("%s holds %s, and above only says whether a pair interacts; mend the cell, or rename a column that means something else",
				p.r.Label(column), tally.Quote(cell))
		}
	}
	return nil
}

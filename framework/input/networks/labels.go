package networks

import (
	"regexp"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// Headings, by their [table.Key], of columns that say whether a pair interacts,
// and of those that say whether it does not.
var (
	labelHeading    = regexp.MustCompile(`^(is|true|edge|link|pair)?(labels?|class|classlabel|target|outcome|edge|link|interact(s|ing|ion)?|interactionlabel|positive|binds|y|ytrue|truth|groundtruth)$`)
	negativeHeading = regexp.MustCompile(`^(is)?(neg|negative|negated)$`)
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
	case "1", "+1", "1.0", "1,0", "true", "t", "yes", "y", "positive", "pos":
		return yes
	case "0", "-1", "0.0", "0,0", "-1.0", "false", "f", "no", "n", "negative", "neg":
		return no
	}
	return unclear
}

// Truth reads a cell that says yes or no, and reports whether it does.
func Truth(cell string) (value, clear bool) { return truthOf(cell) == yes, truthOf(cell) != unclear }

func isOddLabel(cell string) bool { return truthOf(cell) == unclear && !table.IsMissing(cell) }

// isLabel reports whether a column tells interactions from negative examples.
func isLabel(r *table.Reader, column int) bool {
	if column >= len(r.Header()) {
		return false
	}
	switch key := table.Key(r.Header()[column]); {
	case negativeHeading.MatchString(key):
	case !labelHeading.MatchString(key) || !r.Sample().AnyIn(column, func(cell string) bool { return truthOf(cell) != unclear }):
		return false
	}
	return !r.Sample().AnyIn(column, isOddLabel)
}

// addLabels drops the rows that a binary column marks as no interaction.
func (p *plan) addLabels() {
	for column, heading := range p.r.Header() {
		if column == p.ends[0].id || column == p.ends[1].id || !isLabel(p.r, column) {
			continue
		}
		p.labels = append(p.labels, column)
		reason := "rows that " + p.r.Label(column) + " marks as negative"
		if negativeHeading.MatchString(table.Key(heading)) {
			p.addLabel(rule{reason: reason, when: func(cell string) bool {
				return !strings.HasPrefix(strings.ToLower(cell), "pos") && truthOf(cell) == yes || negativeHeading.MatchString(table.Key(cell))
			}}, column)
			continue
		}
		p.addLabel(rule{reason: reason, when: func(cell string) bool { return truthOf(cell) == no }}, column)
		p.addRule(rule{reason: "rows with no value in " + p.r.Label(column), when: table.IsMissing}, column)
	}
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

// addLabel adds a rule whose rows are negative examples.
func (p *plan) addLabel(r rule, column int) {
	p.addRule(r, column)
	p.rules[len(p.rules)-1].isLabel = true
}

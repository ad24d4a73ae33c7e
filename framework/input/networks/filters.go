package networks

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// Programs put their test's and their samples' names around these words, as in
// Perseus's "-Log Student's T-test p-value bait_control".
var (
	isFDR    = hasWord(`b?fdr|q[ ._-]?val(ue)?s?|^q$|p[ ._-]?adj(ust(ed)?)?|adj(usted)?[ ._-]*p([ ._-]?val(ue)?)?|false[ ._-]?discovery[ ._-]?rate`)
	isPValue = hasWord(`(neg|minus|[mn])?(log(10|2)?)?(p|e)[ ._-]?val(ue)?s?|(neg|minus|[mn])?log(10|2)?[ ._(-]*p|^(p|pep|pw|pni)$|p.?wrong|p.?no.?interaction`)
	// logarithm captures the base, which is 10 unless it is given.
	logarithm = regexp.MustCompile(`(?:^[mn]?|[^a-z]|neg|minus)(ln|log[ ._]?2|log)(?:[^a-z]|[pq]|fdr|adj|$)`)
)

// hasWord returns a test of whether a heading holds the pattern as a word of its own.
func hasWord(pattern string) func(heading string) bool {
	word, hump := regexp.MustCompile(`(^|[^a-z])(`+pattern+`)($|[^a-z])`), regexp.MustCompile(`([a-z\d])([A-Z])`)
	return func(heading string) bool {
		return word.MatchString(strings.ToLower(heading)) || word.MatchString(strings.ToLower(hump.ReplaceAllString(heading, "$1 $2")))
	}
}

// IsSignificance reports whether a heading is that of an FDR, a p-value or the like.
func IsSignificance(heading string) bool { return isFDR(heading) || isPValue(heading) }

// logBase returns the base of the logarithms under a heading, or 0 for plain values.
func logBase(heading string) float64 {
	switch match := logarithm.FindStringSubmatch(strings.ToLower(heading)); {
	case match == nil:
		return 0
	case match[1] == "ln":
		return math.E
	case match[1] == "log":
		return 10
	}
	return 2
}

// chooseScore applies --weight-column, and checks that --min-score has a column.
func (p *plan) chooseScore() error {
	if p.WeightColumn == NoWeight {
		p.scoreFrom(table.None)
	} else if p.WeightColumn != "" {
		column, err := p.r.Pick(p.WeightColumn)
		if err != nil {
			return err
		}
		if heading := p.r.Heading(column); IsSignificance(heading) && logBase(heading) == 0 && !p.SmallerIsBetter {
			return p.r.Invalidf("%s is a significance, where smaller is better, so it cannot be a weight as it stands; "+
				"filter on it with --max-fdr, or add --weight-order smaller", p.r.Label(column))
		}
		p.scoreFrom(column)
	}
	if p.score == nil && p.MinScore > 0 && !p.Lenient {
		return p.r.Ask("--min-score needs scores, and none are read from this file; name their column with --weight-column")
	}
	return nil
}

// chooseFDR finds the column that --max-fdr filters on.
func (p *plan) chooseFDR() (err error) {
	r := p.r
	found := slices.DeleteFunc(r.Headed(isFDR), func(column int) bool { return slices.Contains(p.labels, column) })
	if len(found) == 0 {
		found = r.Headed(isPValue)
	}
	switch p.fdr = table.None; {
	case p.MaxFDR == nil:
		if len(found) > 0 && p.MinScore == 0 && !p.isFiltered {
			r.Tally.Remarkf("its rows are unfiltered, whatever %s says; --max-fdr 0.05 keeps the significant ones", r.Label(found[0]))
		}
	case p.FDRColumn != "":
		p.fdr, err = r.Pick(p.FDRColumn)
	case len(found) == 1:
		p.fdr = found[0]
	case len(found) > 1:
		return r.Ask("--max-fdr could mean %s or %s; choose with --fdr-column", r.Label(found[0]), r.Label(found[1]))
	case !p.Lenient:
		return r.Ask("--max-fdr needs a column named like an FDR or a p-value; name it with --fdr-column")
	}
	if p.fdrBase = logBase(r.Heading(p.fdr)); p.fdrBase > 0 {
		r.Uses("logarithms of significances", p.fdr)
	} else {
		r.Uses("significances", p.fdr)
	}
	return err
}

// isSignificant reports whether the current row passes --max-fdr.
func (p *plan) isSignificant() (bool, error) {
	if p.fdr == table.None {
		return true, nil
	}
	fdr, err := p.r.Number(p.fdr)
	if err != nil && p.fdrBase == 0 { // journals print bounds, such as <0.001
		text := p.r.Text(p.fdr)
		bound, isNumber := table.ParseNumber(strings.TrimLeft(text, "<> "))
		if isNumber && (text[0] == '<' && bound <= *p.MaxFDR || text[0] == '>' && bound >= *p.MaxFDR) {
			return text[0] == '<', nil
		}
	}
	if p.fdrBase > 0 {
		fdr = math.Pow(p.fdrBase, -math.Abs(fdr)) // with or without the minus, since no p-value exceeds 1
	} else if (fdr < 0 || fdr > 1) && table.Key(p.r.Heading(p.fdr)) != "evalue" {
		return false, p.r.Errorf("%s holds %s, which is no significance; if these are logarithms, head the column like -log10(p)",
			p.r.Label(p.fdr), tally.Quote(p.r.Text(p.fdr)))
	}
	return fdr <= *p.MaxFDR, err
}

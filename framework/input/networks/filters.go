package networks

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// Columns of significance, by their [table.Key]. Smaller is better in them, so
// none is ever a weight.
var (
	fdrHeading    = regexp.MustCompile(`fdr|qval|^q$|padj|adjp|adjustedp|falsediscovery`)
	pValueHeading = regexp.MustCompile(`pval|evalue|^p$|^pep$|^pw$|^pni$|pwrong|pnointeraction`)
)

// IsSignificance reports whether a heading is that of an FDR, a p-value or the like.
func IsSignificance(heading string) bool {
	key := table.Key(heading)
	return fdrHeading.MatchString(key) || pValueHeading.MatchString(key)
}

// chooseScore applies --weight-column, and checks that --min-score has a column.
func (p *plan) chooseScore() error {
	if p.WeightColumn == NoWeight {
		p.score = nil
	} else if p.WeightColumn != "" {
		column, err := p.r.Pick(p.WeightColumn)
		if err != nil {
			return err
		}
		if header := p.r.Header(); column < len(header) && IsSignificance(header[column]) {
			return p.r.Invalidf("%s is a significance, where smaller is better, so it cannot be a weight; filter on it with --max-fdr", p.r.Label(column))
		}
		p.scoreFrom(column)
	}
	if p.score == nil && p.MinScore > 0 && !p.Lenient {
		return p.r.Invalidf("--min-score needs scores, and none are read from this file; name their column with --weight-column")
	}
	return nil
}

// chooseFDR finds the column that --max-fdr filters on.
func (p *plan) chooseFDR() (err error) {
	if p.fdr = table.None; p.MaxFDR == nil {
		return nil
	}
	if p.FDRColumn != "" {
		p.fdr, err = p.r.Pick(p.FDRColumn)
		return err
	}
	for _, pattern := range []*regexp.Regexp{fdrHeading, pValueHeading} {
		found := slices.DeleteFunc(slices.Clone(p.r.Header()), func(h string) bool { return !pattern.MatchString(table.Key(h)) })
		if len(found) > 1 {
			return p.r.Invalidf("--max-fdr could mean any of %s; choose with --fdr-column", tally.Examples(found))
		}
		if len(found) == 1 {
			p.fdr = slices.Index(p.r.Header(), found[0])
			return nil
		}
	}
	if p.Lenient {
		return nil
	}
	return p.r.Invalidf("--max-fdr needs a column named like an FDR or a p-value; name it with --fdr-column")
}

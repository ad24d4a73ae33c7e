package networks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// readPlain reads an edge list of the user's own making.
func readPlain(r *table.Reader, o Options) (*Network, error) {
	r.Tally.Format = Plain
	columns, err := Ends(r, o.Columns)
	if err != nil {
		return nil, err
	}
	p := &plan{Options: o, r: r}
	for s, column := range columns {
		p.ends[s] = end{id: column, label: table.None, taxon: table.None}
	}
	if o.WeightColumn == "" {
		p.scoreFrom(weightColumn(r, columns, o))
	}
	for s, column := range columns {
		if header := r.Header(); header != nil && max(columns[0], columns[1]) < len(header) && strings.Contains(table.Key(header[column]), "bait") && !strings.Contains(table.Key(header[columns[1-s]]), "bait") {
			p.bait = func() int { return s }
		}
	}
	if column := r.Find("study", "pmid", "pubmed", "pubmed_id", "publication"); column != table.None {
		p.study = func() string { return studyOf(r.Text(column)) }
	}
	kinds := r.Find("interaction_type", "experimental_system_type", "interaction", "relation", "type")
	for _, rule := range relationRules {
		p.addRule(rule, kinds)
	}
	p.addLabels()
	return p.run("")
}

var (
	weightHeadings = []string{"weight", "score", "confidence", "probability", "combined_score", "w", "value"}
	weightLike     = regexp.MustCompile(`weight|score|^conf|^prob|reliability|strength`)
	// unnamed matches the headings that pandas, R, polars and pyarrow make up.
	unnamed = regexp.MustCompile(`^(v|x|f|column)?[23]$`)
)

func isWeightHeading(heading string) bool {
	return !IsSignificance(heading) && (weightLike.MatchString(table.Key(heading)) || slices.Contains(weightHeadings, table.Key(heading)))
}

// weightColumn returns the column of weights, or [table.None]. Under a header
// it must be called one, since numbers may as well be years or PubMed ids.
func weightColumn(r *table.Reader, ends [2]int, o Options) int {
	sample := r.Sample()
	var numeric, named []int
	for column := range r.Columns() {
		if slices.Contains(ends[:], column) || r.CountsRows(column) || isLabel(r, column) || !sample.AnyIn(column, table.IsNumber) {
			continue
		}
		if header := r.Header(); header == nil || !IsSignificance(header[column]) {
			numeric = append(numeric, column)
			if header != nil && isWeightHeading(header[column]) {
				named = append(named, column)
			}
		}
	}
	third := 2
	if r.CountsRows(0) {
		third++
	}
	switch best := r.Find(weightHeadings...); {
	case r.Header() == nil && ends == [2]int{0, 1} && slices.Contains(numeric, 2) && o.FDRColumn != "3":
		return 2
	case r.Columns() == third+1 && slices.Equal(numeric, []int{third}) && r.Header() != nil && unnamed.MatchString(table.Key(r.Header()[third])):
		return third
	case slices.Contains(named, best):
		return best
	case len(named) == 1:
		return named[0]
	case len(numeric) > 0 && o.FDRColumn == "":
		r.Tally.Remarkf("read no weights; if %s or another holds them, name it with --weight-column", r.Label(slices.Concat(named, numeric)[0]))
	case slices.ContainsFunc(r.Header(), isWeightHeading):
		r.Tally.Remarkf("read no weights, since %s holds no plain numbers", r.Label(slices.IndexFunc(r.Header(), isWeightHeading)))
	case r.Header() == nil && r.Columns() == 3 && len(numeric) == 0:
		r.Tally.Remarkf("ignored the third column, which holds no numbers")
	}
	return table.None
}

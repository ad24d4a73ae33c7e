package networks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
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
	kinds := r.Find("interaction_type", "experimental_system_type", "interaction", "relation", "type")
	for _, rule := range relationRules {
		p.addRule(rule, kinds)
	}
	return p.run("")
}

// Ends returns the two columns of a [table.Reader.Plain] table that name the
// proteins of a pair, and requires them of every row. Choices, if any, are the
// user's.
func Ends(r *table.Reader, choices []string) (columns [2]int, err error) {
	switch {
	case len(choices) > 0:
		columns, err = pickEnds(r, choices)
	case r.Header() != nil:
		columns, err = endsByHeading(r)
	default:
		columns, err = [2]int{0, 1}, checkHeaderless(r)
	}
	if err != nil {
		return columns, err
	}
	r.Need(columns[:]...)
	for _, column := range columns {
		if len(choices) == 0 && r.Sample().MostIn(column, table.IsFraction) {
			return columns, r.Invalidf("%s holds numbers such as %s where names should be; choose the proteins' columns with --columns",
				r.Label(column), tally.Quote(r.Sample()[0].Cell(column)))
		}
	}
	return columns, nil
}

func pickEnds(r *table.Reader, choices []string) (columns [2]int, err error) {
	if len(choices) != 2 {
		return columns, interfaces.Invalidf("--columns takes the two columns of proteins, such as --columns bait,prey or --columns 1,4")
	}
	for s, choice := range choices {
		if columns[s], err = r.Pick(choice); err != nil {
			return columns, err
		}
	}
	if columns[0] == columns[1] {
		return columns, interfaces.Invalidf("--columns names %s twice", r.Label(columns[0]))
	}
	return columns, nil
}

// checkHeaderless refuses a table whose first two columns may not be the pair.
func checkHeaderless(r *table.Reader) error {
	sample, columns := r.Sample(), r.Columns()
	if columns < 2 {
		return r.Invalidf("line %d has one column, %s, and a network needs two; separate them by tabs, commas or spaces",
			sample[0].Line, tally.Quote(sample[0].Cell(0)))
	}
	third := sample.Values(2)
	isLabel := len(third) <= max(1, len(sample)/4) &&
		!sample.AnyIn(0, func(name string) bool { return third[name] > 0 }) && !sample.AnyIn(1, func(name string) bool { return third[name] > 0 })
	if columns == 2 || sample.AnyIn(2, table.IsFraction) || columns == 3 && (sample.AnyIn(2, table.IsNumber) || isLabel) {
		return nil
	}
	return r.Invalidf("line %d has %d columns and there is no header, so it is unclear which name the proteins; choose with --columns, such as --columns 1,2",
		sample[0].Line, columns)
}

// opposites are the words by which the headings of a pair's two columns differ.
var opposites = [][2]string{
	{"a", "b"}, {"1", "2"}, {"x", "y"}, {"source", "target"}, {"from", "to"}, {"bait", "prey"}, {"src", "dst"},
	{"query", "subject"}, {"first", "second"}, {"left", "right"},
}

// endsByHeading finds two headings such as gene_1 and gene_2, or else takes the
// first two columns that can hold names.
func endsByHeading(r *table.Reader) ([2]int, error) {
	header := r.Header()
	ends, found := twins(header)
	if !found {
		for s, heading := range []string{"protein_a", "protein_b"} {
			if r.Find(heading) != table.None {
				return ends, r.Lacks([]string{"protein_b", "protein_a"}[s])
			}
		}
		var usable []int
		for column, heading := range header[:r.Columns()] {
			if !r.CountsRows(column) && !isWeightHeading(heading) && !IsSignificance(heading) {
				usable = append(usable, column)
			}
		}
		if len(usable) < 2 {
			return ends, r.Lacks([]string{"protein_a", "protein_b"}[len(usable)])
		}
		ends = [2]int(usable)
	}
	if r.Columns() > 3 {
		r.Tally.Remarkf("took the proteins from %s and %s (--columns chooses others)", r.Label(ends[0]), r.Label(ends[1]))
	}
	return ends, nil
}

// notNames matches the keys of paired headings over something other than names.
var notNames = regexp.MustCompile(`score|weight|confidence|evidence|type|domain|pfam|term|alias|synonym|cluster|complex`)

// HasPairHeadings reports whether two columns are headed as the proteins of a pair.
func HasPairHeadings(r *table.Reader) bool {
	_, found := twins(r.Header())
	return found
}

func twins(header []string) (ends [2]int, found bool) {
	columns := map[string]int{}
	for column, heading := range slices.Backward(header) {
		columns[table.Key(heading)] = column
	}
	for column, heading := range header {
		key := table.Key(heading)
		if key != "a" && key != "x" && !table.IsHeading(heading) || notNames.MatchString(key) {
			continue
		}
		for _, pair := range opposites {
			for _, at := range []int{strings.LastIndex(key, pair[0]), strings.Index(key, pair[0])} {
				if at < 0 {
					continue
				}
				if twin, ok := columns[key[:at]+pair[1]+key[at+len(pair[0]):]]; ok {
					return [2]int{column, twin}, true
				}
			}
		}
	}
	return ends, false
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
		if slices.Contains(ends[:], column) || r.CountsRows(column) || !sample.AnyIn(column, table.IsNumber) {
			continue
		}
		if header := r.Header(); header == nil || !IsSignificance(header[column]) {
			numeric = append(numeric, column)
			if header != nil && isWeightHeading(header[column]) {
				named = append(named, column)
			}
		}
	}
	switch best := r.Find(weightHeadings...); {
	case r.Header() == nil && ends == [2]int{0, 1} && slices.Contains(numeric, 2) && o.FDRColumn != "3":
		return 2
	case r.Columns() == 3 && slices.Equal(numeric, []int{2}) && r.Header() != nil && unnamed.MatchString(table.Key(r.Header()[2])):
		return 2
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

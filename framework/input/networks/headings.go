package networks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// endsByHeading finds two headings such as gene_1 and gene_2, or else the two
// columns that can hold names, or else the likeliest two of several.
func endsByHeading(r *table.Reader) (ends [2]int, err error) {
	if found := twins(r.Header()); len(found) > 0 {
		return firstVaried(r, found[:min(len(found), mostCandidates)]), nil
	}
	for s, heading := range []string{"protein_a", "protein_b"} {
		if r.Find(heading) != table.None {
			return ends, r.Lacks([]string{"protein_b", "protein_a"}[s])
		}
	}
	var usable []int
	for column, heading := range r.Header()[:r.Columns()] {
		if !r.CountsRows(column) && !isWeightHeading(heading) && !IsSignificance(heading) && !isLabel(r, column) {
			usable = append(usable, column)
		}
	}
	switch {
	case len(usable) < 2:
		return ends, r.Lacks([]string{"protein_a", "protein_b"}[len(usable)])
	case len(usable) == 2:
		return [2]int(usable), nil
	}
	if ends, found := likeliestEnds(r, usable[:min(len(usable), mostCandidates)]); found {
		return ends, nil
	}
	return ends, unclearEnds(r)
}

// mostCandidates bounds the columns that are compared with each other.
const mostCandidates = 50

// firstVaried passes over twins, such as a source database and a target species,
// whose headings name no proteins and that have far fewer values than others.
func firstVaried(r *table.Reader, candidates [][2]int) [2]int {
	if proteinHeading.MatchString(table.Key(r.Header()[candidates[0][0]])) {
		return candidates[0]
	}
	variety := make([]int, len(candidates))
	for i, ends := range candidates {
		variety[i] = distinctPairs(r.Sample(), ends)
	}
	most := slices.Max(variety)
	return candidates[slices.IndexFunc(variety, func(n int) bool { return n == most || 2*n > most })]
}

func distinctPairs(sample table.Rows, ends [2]int) int {
	pairs := map[[2]string]bool{}
	for _, row := range sample {
		pairs[[2]string{row.Cell(ends[0]), row.Cell(ends[1])}] = true
	}
	return len(pairs)
}

// opposites are the words by which the headings of a pair's two columns differ.
var opposites = [][2]string{
	{"a", "b"}, {"1", "2"}, {"x", "y"}, {"source", "target"}, {"from", "to"}, {"bait", "prey"}, {"src", "dst"},
	{"query", "subject"}, {"first", "second"}, {"left", "right"},
}

// notNames matches the keys of paired headings over something other than names.
var notNames = regexp.MustCompile(`score|weight|confidence|evidence|type|domain|pfam|term|alias|synonym|cluster|complex`)

// HasPairHeadings reports whether two columns are headed as the proteins of a pair.
func HasPairHeadings(r *table.Reader) bool {
	return len(twins(r.Header())) > 0
}

// twins returns the pairs of columns with headings such as gene_1 and gene_2.
func twins(header []string) (found [][2]int) {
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
					found = append(found, [2]int{column, twin})
				}
			}
		}
	}
	return found
}
